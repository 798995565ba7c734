package dev.statekit.lessons.chainids;

import dev.statekit.specs.chainids.ChainIdChecks;

class ChainIdsTest extends ChainIdChecks {
    ChainIdsTest() {
        super(new ChainIds());
    }
}
