package dev.statekit.kafka;

class InProcessTest extends BrokerContract {
    @Override
    Broker open() {
        return Broker.chosenBy("in-process");
    }
}
