package dev.statekit.lessons.checkpointrecovery;

import dev.statekit.specs.checkpointrecovery.CheckpointRecoveryChecks;

class CheckpointRecoveryTest extends CheckpointRecoveryChecks {
    CheckpointRecoveryTest() {
        super(new CheckpointRecovery());
    }
}
