package dev.statekit.workshop.worker;

import dev.statekit.specs.check.GradedCheck;
import dev.statekit.specs.check.Lesson;
import dev.statekit.specs.check.Limits;
import dev.statekit.specs.check.Sources;
import dev.statekit.specs.course.Course;
import java.io.Serializable;
import java.util.List;

/**
 * Some of a lesson's checks, to run on one answer. It holds only plain values, so that it can be sent to a child JVM.
 *
 * @param grading whether to go on after a failure and send its picture back, rather than stop and write it to a file
 */
public record Request(String number, Sources answer, List<String> checkNames, long seed, Limits limits, boolean grading)
        implements Serializable {

    public static Request of(
            Lesson lesson, Sources answer, List<GradedCheck> checks, long seed, Limits limits, boolean grading) {
        List<String> names = checks.stream().map(GradedCheck::name).toList();
        return new Request(lesson.number(), answer, names, seed, limits, grading);
    }

    public Lesson lesson() {
        return Course.find(number).orElseThrow();
    }

    public List<GradedCheck> checks() {
        return lesson().checks().stream()
                .filter(check -> checkNames.contains(check.name()))
                .toList();
    }
}
