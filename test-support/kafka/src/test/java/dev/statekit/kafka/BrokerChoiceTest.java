package dev.statekit.kafka;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.statekit.local.LogFile;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class BrokerChoiceTest {
    @Test
    void anUnknownChoiceListsTheKnownOnes() {
        assertThatThrownBy(() -> Broker.chosenBy("docker"))
                .isInstanceOf(BrokerException.class)
                .hasMessageContainingAll("-Dstatekit.kafka=docker", "in-process, container or an address");
    }

    @Test
    void anAddressNeedsAHostAndAPort() {
        for (String address : List.of("", ",", "localhost", "9092")) {
            assertThatThrownBy(() -> Broker.at(address)).hasMessageContaining("is not a Kafka address");
        }
    }

    @Test
    void anAddressWhereNoBrokerAnswersIsNamed() throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getAllByName("127.0.0.1")[0])) {
            String address = "127.0.0.1:" + silent.getLocalPort();
            assertThatThrownBy(() -> Broker.at(address, Duration.ofMillis(200)))
                    .isInstanceOf(BrokerException.class)
                    .hasMessageContaining("Kafka at " + address + " did not answer");
        }
    }

    @Test
    void aContainerWithoutDockerSaysSo() {
        LogFile.sendToFile();
        assumeFalse(ContainerServer.dockerIsAvailable(), "Docker is running");
        assertThatThrownBy(() -> Broker.chosenBy("container"))
                .isInstanceOf(BrokerException.class)
                .hasMessageContainingAll("needs Docker", "in-process");
    }

    @Test
    void aContainerWithoutTestcontainersNamesTheArtifact() throws Exception {
        List<URL> jars = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            if (!entry.contains("testcontainers")) {
                jars.add(Path.of(entry).toUri().toURL());
            }
        }
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        try (var without = new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            thread.setContextClassLoader(without);
            var container = without.loadClass(Broker.class.getName()).getMethod("container");
            assertThatThrownBy(() -> container.invoke(null))
                    .cause()
                    .hasMessageContaining("needs org.testcontainers:testcontainers-kafka");
        } finally {
            thread.setContextClassLoader(before);
        }
    }
}
