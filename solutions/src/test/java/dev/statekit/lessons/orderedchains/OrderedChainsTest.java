package dev.statekit.lessons.orderedchains;

import dev.statekit.specs.orderedchains.OrderedChainChecks;

class OrderedChainsTest extends OrderedChainChecks {
    OrderedChainsTest() {
        super(new OrderedChains());
    }
}
