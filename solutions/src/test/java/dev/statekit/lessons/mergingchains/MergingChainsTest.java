package dev.statekit.lessons.mergingchains;

import dev.statekit.specs.mergingchains.MergingChecks;

class MergingChainsTest extends MergingChecks {
    MergingChainsTest() {
        super(new MergingChains());
    }
}
