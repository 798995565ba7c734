package dev.statekit.specs.course;

import dev.statekit.specs.chainids.ChainIdChecks;
import dev.statekit.specs.check.Lesson;
import dev.statekit.specs.check.LessonChecks;
import dev.statekit.specs.check.Progress;
import dev.statekit.specs.checkpointrecovery.CheckpointRecoveryChecks;
import dev.statekit.specs.expiringtotals.ExpiringTotalChecks;
import dev.statekit.specs.gaplesssequence.SequenceChecks;
import dev.statekit.specs.idletimeouts.IdleTimeoutChecks;
import dev.statekit.specs.kafkapipeline.PipelineChecks;
import dev.statekit.specs.loginsessions.LoginSessionChecks;
import dev.statekit.specs.mergingchains.MergingChecks;
import dev.statekit.specs.orderedchains.OrderedChainChecks;
import dev.statekit.specs.runningtotals.RunningTotalChecks;
import dev.statekit.specs.sequencecounters.CounterChecks;
import dev.statekit.specs.timers.TimerChecks;
import dev.statekit.specs.wordcounts.WordCountChecks;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Every lesson. A new one takes a line here and a line in {@code exercises/pom.xml}. */
public final class Course {
    private Course() {}

    public static List<Lesson> lessons() {
        return Stream.<Class<? extends LessonChecks>>of(
                        WordCountChecks.class,
                        RunningTotalChecks.class,
                        ExpiringTotalChecks.class,
                        CheckpointRecoveryChecks.class,
                        LoginSessionChecks.class,
                        ChainIdChecks.class,
                        IdleTimeoutChecks.class,
                        OrderedChainChecks.class,
                        TimerChecks.class,
                        CounterChecks.class,
                        SequenceChecks.class,
                        MergingChecks.class,
                        PipelineChecks.class)
                .map(Lesson::of)
                .sorted(Comparator.comparing(Lesson::folder))
                .toList();
    }

    /** The first unfinished lesson whose folder comes after this one or, with none, the first unfinished one. */
    public static Optional<Lesson> next(Progress progress, String after) {
        List<Lesson> open =
                lessons().stream().filter(lesson -> !progress.isDone(lesson)).toList();
        return open.stream()
                .filter(lesson -> lesson.folder().compareTo(after) > 0)
                .findFirst()
                .or(() -> open.stream().findFirst());
    }

    /** By number, with or without its leading zero, or by folder. */
    public static Optional<Lesson> find(String name) {
        return lessons().stream()
                .filter(lesson -> lesson.number().equals(name)
                        || lesson.number().equals("0" + name)
                        || name.matches("(.*[/\\\\])?" + lesson.folder() + "[/\\\\]?"))
                .findFirst();
    }
}
