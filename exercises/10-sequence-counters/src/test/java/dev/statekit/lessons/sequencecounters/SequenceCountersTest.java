package dev.statekit.lessons.sequencecounters;

import dev.statekit.specs.sequencecounters.CounterChecks;

class SequenceCountersTest extends CounterChecks {
    SequenceCountersTest() {
        super(new SequenceCounters());
    }
}
