package dev.statekit.kafka;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.statekit.local.LogFile;

class ContainerTest extends BrokerContract {
    @Override
    boolean isInProcess() {
        return false;
    }

    @Override
    Broker open() {
        LogFile.sendToFile();
        assumeTrue(ContainerServer.dockerIsAvailable(), ContainerServer.NO_DOCKER);
        return Broker.chosenBy("container");
    }
}
