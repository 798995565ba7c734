package dev.statekit.kafka;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.statekit.harness.local.SparkLog;

class ContainerTest extends BrokerContract {
    @Override
    Broker open() {
        SparkLog.sendToFile();
        assumeTrue(ContainerServer.dockerIsAvailable(), ContainerServer.NO_DOCKER);
        return Broker.chosenBy("container");
    }
}
