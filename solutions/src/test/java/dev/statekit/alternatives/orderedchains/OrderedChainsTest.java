package dev.statekit.alternatives.orderedchains;

import dev.statekit.specs.orderedchains.OrderedChainChecks;

class OrderedChainsTest extends OrderedChainChecks {
    OrderedChainsTest() {
        super(new OrderedChains());
    }
}
