package dev.statekit.bench;

import dev.statekit.bench.PlainExample.Click;
import dev.statekit.harness.generate.Scenarios;
import dev.statekit.harness.job.Job;
import java.time.Duration;

/** The baseline's job, as the harness runs it. */
final class StandardJob {
    private static final Duration LATENESS = Duration.ofSeconds(5);

    private StandardJob() {}

    static Job<Click, String> job() {
        return Job.flatMapGroups(new PlainExample.Count())
                .keyedBy(Click::getUser)
                .outputKeyedBy(row -> row.substring(0, row.indexOf('=')))
                .eventTime("at", LATENESS);
    }

    static void requireAll(int rows) {
        if (rows != 20) {
            throw new IllegalStateException("The standard scenario gave " + rows + " rows, not 20");
        }
    }

    /** Of about the standard scenario's size. */
    static Scenarios<Click> scenarios() {
        return Scenarios.of(draft -> PlainExample.click(draft.key(), draft.time()))
                .lateness(LATENESS)
                .tame()
                .upToBatches(9)
                .withReplays();
    }
}
