package dev.statekit.workshop.worker;

import dev.statekit.harness.generate.Scenarios;
import dev.statekit.harness.generate.Search;
import dev.statekit.harness.rules.Rule;
import dev.statekit.harness.rules.Rules;
import dev.statekit.workshop.bench.PlainExample.Click;
import dev.statekit.workshop.bench.StandardJob;

/** Runs a job of the kit's own on both engines, so that Spark's classes are loaded before a learner waits for them. */
final class Rehearsal {
    private Rehearsal() {}

    static void run() {
        Scenarios<Click> scenarios = StandardJob.scenarios().withRestarts();
        Rule<Click, String> rule = Rules.replaysChangeNothing();
        Search.over(scenarios).inMemory(StandardJob.job(), 1000, rule);
        Search.over(scenarios).onSpark(StandardJob.job(), 20, rule);
    }
}
