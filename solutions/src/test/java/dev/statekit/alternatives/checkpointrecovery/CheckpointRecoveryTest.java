package dev.statekit.alternatives.checkpointrecovery;

import dev.statekit.specs.checkpointrecovery.CheckpointRecoveryChecks;

class CheckpointRecoveryTest extends CheckpointRecoveryChecks {
    CheckpointRecoveryTest() {
        super(new CheckpointRecovery());
    }
}
