package dev.statekit.lessons.runningtotals;

import dev.statekit.specs.runningtotals.RunningTotalChecks;

class RunningTotalsTest extends RunningTotalChecks {
    RunningTotalsTest() {
        super(new RunningTotals());
    }
}
