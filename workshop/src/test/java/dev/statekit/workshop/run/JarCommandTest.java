package dev.statekit.workshop.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.statekit.workshop.KitRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(SmallData.class)
class JarCommandTest {
    @TempDir
    Path folder;

    @Test
    void theJarNeedsOnlySparkAndGoesOnFromItsReleasedTable() throws Exception {
        Path jar = folder.resolve("jobs.jar");
        assertThat(KitRun.kit("jar", "--out", jar.toString()).exitCode()).isZero();
        try (JarFile entries = new JarFile(jar.toFile())) {
            assertThat(entries.stream().map(ZipEntry::getName))
                    .contains(
                            "dev/statekit/lessons/orderedchains/Chain.class",
                            "dev/statekit/lessons/kafkapipeline/Records.class")
                    .allMatch(name -> name.matches("(META-INF|picocli|de/siegmar|dev/statekit)/.*"))
                    .anyMatch(name -> name.endsWith("/WordCounts.class"))
                    .noneMatch(name ->
                            name.matches("dev/statekit/(harness|workshop|delta|kafka|specs/(check|course))/.*"));
        }
        Path table = Released.copy("jar-sequence", folder);
        String input = Released.copy("events", folder).toString();

        KitRun again = KitRun.kit(
                "run",
                "sequence",
                "--input",
                input,
                "--table",
                "" + table,
                "--batch",
                "one",
                "--out",
                folder + "/one.csv");
        assertThat(numbers("one.csv")).as(again.err()).containsExactly("1", "2", "3");

        List<String> job = List.of(
                "sequence",
                "--input",
                input,
                "--format",
                "delta",
                "--table",
                "" + table,
                "--batch",
                "two",
                "--order-by",
                "at",
                "--out",
                folder + "/two.csv");
        try (Child driver = new Cluster(folder.resolve("spark")).install().submit(jar, job)) {
            assertThat(driver.exitCode()).as(driver::output).isZero();
        }
        assertThat(numbers("two.csv")).containsExactly("4", "5", "6");
        assertThat(table.resolve("_delta_log").toFile().list())
                .as("Hadoop's own rename, which is not exclusive, leaves a checksum beside each commit")
                .contains(".00000000000000000000.json.crc", "00000000000000000001.json")
                .doesNotContain(".00000000000000000001.json.crc");
    }

    private List<String> numbers(String file) throws IOException {
        return Files.readAllLines(folder.resolve(file)).stream()
                .skip(1)
                .map(line -> line.substring(line.lastIndexOf(',') + 1))
                .toList();
    }
}
