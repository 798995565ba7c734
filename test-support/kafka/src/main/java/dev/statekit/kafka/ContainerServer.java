package dev.statekit.kafka;

import java.util.List;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.kafka.KafkaContainer;

/** A broker in Docker. Only this class touches Testcontainers, which may be missing from the class path. */
final class ContainerServer {
    static final String NO_DOCKER = "A Kafka container needs Docker, and no Docker engine was found.";
    private static final String IMAGE = "apache/kafka:4.4.0";

    private ContainerServer() {}

    static boolean dockerIsAvailable() {
        return DockerClientFactory.instance().isDockerAvailable();
    }

    static Server start() {
        if (!dockerIsAvailable()) {
            throw new BrokerException(
                    NO_DOCKER + " Start Docker, or leave out -D" + Broker.PROPERTY + " for an in-process broker.");
        }
        KafkaContainer container = new KafkaContainer(IMAGE)
                .withEnv("KAFKA_AUTO_CREATE_TOPICS_ENABLE", "false")
                .withEnv("KAFKA_LOG_RETENTION_MS", "-1");
        // Docker publishes on every interface unless told otherwise. A remote engine has to.
        if (DockerClientFactory.instance().dockerHostIpAddress().equals("localhost")) {
            container.setPortBindings(List.of("127.0.0.1::9092"));
        }
        try {
            container.start();
            return new Server(container.getBootstrapServers(), container::stop);
        } catch (RuntimeException e) {
            container.stop();
            throw new BrokerException("The container " + IMAGE + " did not start", e);
        }
    }
}
