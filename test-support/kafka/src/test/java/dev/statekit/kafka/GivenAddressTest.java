package dev.statekit.kafka;

import org.junit.jupiter.api.AfterAll;

class GivenAddressTest extends BrokerContract {
    private Broker host;

    @Override
    Broker open() {
        host = Broker.inProcess();
        return Broker.chosenBy(host.address());
    }

    @Override
    @AfterAll
    void close() {
        super.close();
        host.close();
    }
}
