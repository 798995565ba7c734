package dev.statekit.alternatives.gaplesssequence;

import dev.statekit.specs.gaplesssequence.SequenceChecks;

class GaplessSequenceTest extends SequenceChecks {
    GaplessSequenceTest() {
        super(new GaplessSequence());
    }
}
