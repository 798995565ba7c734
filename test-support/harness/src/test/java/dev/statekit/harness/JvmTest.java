package dev.statekit.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.statekit.harness.internals.refusal.Jvm;
import dev.statekit.harness.job.Job;
import dev.statekit.harness.memory.InMemoryEngine;
import dev.statekit.harness.scenario.Scenario;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.apache.spark.sql.Encoders;
import org.junit.jupiter.api.Test;

class JvmTest {
    @Test
    void aJavaThatSparkCannotStartOnIsRefused() {
        Jvm.requireSupported(25);
        assertThatThrownBy(() -> Jvm.requireSupported(26)).hasMessageContaining("a JDK from 17 to 25");
    }

    @Test
    void aMissingFlagIsNamed() throws Exception {
        Process java = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        JvmTest.class.getName())
                .redirectErrorStream(true)
                .start();

        assertThat(new String(java.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                .contains("Spark needs the JVM flag --add-opens=java.base/sun.util.calendar=ALL-UNNAMED")
                .doesNotContain("Broken rule");
    }

    public static void main(String[] args) {
        var job = Job.<String, String, Long, java.sql.Date>mapGroups(
                        (key, rows, state) -> java.sql.Date.valueOf("1500-03-01"))
                .keyedBy(key -> key)
                .encodedAs(Encoders.STRING(), Encoders.STRING(), Encoders.LONG(), Encoders.DATE());
        InMemoryEngine.inMemory().run(job, Scenario.of("a"));
    }
}
