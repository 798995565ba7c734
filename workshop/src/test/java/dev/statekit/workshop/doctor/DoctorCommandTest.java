package dev.statekit.workshop.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.statekit.harness.local.SparkLog;
import dev.statekit.specs.check.Workspace;
import dev.statekit.workshop.command.KitCommand;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.BindException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DoctorCommandTest {
    private final StringWriter out = new StringWriter();

    @BeforeAll
    static void keepTheLogOffTheScreen() {
        SparkLog.sendToFile();
    }

    @Test
    void aFailureSaysHowToMendItAndTheOtherProbesStillRun(@TempDir Path folder) throws Exception {
        Workspace notAFolder = new Workspace(Files.createFile(folder.resolve("course")));

        assertThat(examine(Probes.all(notAFolder), Duration.ofMinutes(3))).isEqualTo(KitCommand.FAULT);

        assertThat(out.toString())
                .containsOnlyOnce("FAIL")
                .contains("FAIL  Course folder", "a folder that you can write to")
                .contains("ok    JDK", "ok    Checkpoint restart", "ok    Delta commit", "ok    Kafka broker");
    }

    @Test
    void aKnownCauseGetsItsOwnAdvice() throws Exception {
        Probe blocked = new Probe("Spark", "every lesson", "Make room.", () -> {
            throw new IllegalStateException(new BindException("Cannot assign requested address"));
        });

        examine(List.of(blocked), Duration.ofMinutes(1));

        assertThat(out.toString()).contains("firewall").doesNotContain("Make room.");
    }

    @Test
    void aProbeThatHangsIsAFailure() throws Exception {
        Probe hanging = new Probe("Spark", "every lesson", "Make room.", () -> {
            new CountDownLatch(1).await();
            return "";
        });

        assertThat(examine(List.of(hanging), Duration.ofMillis(1))).isEqualTo(KitCommand.FAULT);
        assertThat(out.toString()).contains("No end after");
    }

    private int examine(List<Probe> probes, Duration patience) throws InterruptedException {
        return DoctorCommand.examine(probes, patience, new PrintWriter(out, true));
    }
}
