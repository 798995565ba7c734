package dev.statekit.workshop.worker;

import dev.statekit.delta.Race;
import dev.statekit.harness.generate.Scenarios;
import dev.statekit.harness.generate.Search;
import dev.statekit.harness.rules.Rule;
import dev.statekit.harness.rules.Rules;
import dev.statekit.specs.check.Limits;
import dev.statekit.specs.course.Course;
import dev.statekit.specs.course.Lesson;
import dev.statekit.specs.course.Workspace;
import dev.statekit.workshop.Kit;
import dev.statekit.workshop.bench.PlainExample.Click;
import dev.statekit.workshop.bench.StandardJob;
import dev.statekit.workshop.learn.LookUps;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;

/** Runs a job of the kit's own on both engines, so that Spark's classes are loaded before a learner waits for them. */
public final class Rehearsal {
    private Rehearsal() {}

    /** The kit script runs this once after a build, and keeps the classes that it loads in an archive that loads fast. */
    public static void main(String[] arguments) {
        Workspace workspace = new Workspace(Path.of(System.getProperty("statekit.root", "")));
        LookUps.answer(workspace, List.of("list"), new PrintWriter(Writer.nullWriter()));
        Kit.commandLine(workspace).getUsageMessage();
        Lesson lesson = Course.find("08").orElseThrow();
        Request request = Request.of(lesson, workspace.starter(lesson), lesson.checks(), 1, Limits.DEFAULT, false);
        new LocalChecker(workspace).check(request, checked -> {});
        run();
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

    static void run() {
        Scenarios<Click> scenarios = StandardJob.scenarios().withRestarts();
        Rule<Click, String> rule = Rules.replaysChangeNothing();
        Search.over(scenarios).inMemory(StandardJob.job(), 1000, rule);
        Search.over(scenarios).onSpark(StandardJob.job(), 20, rule);
    }
}
