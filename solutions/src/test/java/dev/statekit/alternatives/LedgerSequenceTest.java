package dev.statekit.alternatives;

import dev.statekit.specs.gaplesssequence.SequenceChecks;

class LedgerSequenceTest extends SequenceChecks {
    LedgerSequenceTest() {
        super(new LedgerSequence());
    }
}
