package dev.statekit.alternatives.expiringtotals;

import dev.statekit.specs.expiringtotals.ExpiringTotalChecks;

class ExpiringTotalsTest extends ExpiringTotalChecks {
    ExpiringTotalsTest() {
        super(new ExpiringTotals());
    }
}
