package dev.statekit.workshop;

import dev.statekit.delta.Race;
import dev.statekit.specs.check.Lesson;
import dev.statekit.specs.check.Limits;
import dev.statekit.specs.check.Workspace;
import dev.statekit.specs.course.Course;
import dev.statekit.workshop.learn.LookUps;
import dev.statekit.workshop.worker.LocalChecker;
import dev.statekit.workshop.worker.Request;
import dev.statekit.workshop.worker.WarmUp;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.List;

/** The kit script runs this once after a build, and keeps the classes that it loads in an archive that loads fast. */
public final class Rehearsal {
    private Rehearsal() {}

    public static void main(String[] arguments) {
        Workspace workspace = Workspace.ofThisJvm();
        LookUps.answer(workspace, List.of("list"), new PrintWriter(Writer.nullWriter()));
        Kit.commandLine(workspace).getUsageMessage();
        Lesson lesson = Course.find("08").orElseThrow();
        Request request = Request.of(lesson, workspace.starter(lesson), lesson.checks(), 1, Limits.DEFAULT, false);
        new LocalChecker(workspace).check(request, checked -> {});
        WarmUp.run();
        onDelta();
        System.exit(0);
    }

    private static void onDelta() {
        try (Race race = new Race()) {
            String table = race.path("table");
            race.writer("rehearsal", spark -> {
                        spark.range(4)
                                .selectExpr("id", "string(id) AS name")
                                .write()
                                .format("delta")
                                .save(table);
                        spark.sql("UPDATE delta.`" + table + "` SET name = 'one' WHERE id = 1");
                        spark.sql("MERGE INTO delta.`" + table
                                + "` AS t USING range(2) AS r ON t.id = r.id WHEN MATCHED THEN DELETE");
                        return spark.read()
                                .format("delta")
                                .load(table)
                                .groupBy("name")
                                .count()
                                .collectAsList();
                    })
                    .finish()
                    .result();
        }
    }
}
