package dev.statekit.workshop.grade;

import static dev.statekit.workshop.KitRun.CHECKOUT;
import static dev.statekit.workshop.KitRun.kit;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.statekit.workshop.command.KitCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BundleCommandTest {
    @TempDir
    Path folder;

    /** Texts by name. The name of an executable ends in a star. */
    private static Map<String, String> withNoSolution(Path file) throws IOException {
        Map<String, String> texts = new HashMap<>();
        try (ZipFile zip = ZipFile.builder().setPath(file).get()) {
            for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
                String mark = (entry.getUnixMode() & 0100) == 0 ? "" : "*";
                texts.put(
                        entry.getName() + mark,
                        new String(zip.getInputStream(entry).readAllBytes(), UTF_8));
            }
        }
        assertThat(texts.keySet())
                .contains("statekit/kit*", "statekit/.mvn/grade.args")
                .noneMatch(name -> name.contains("solutions/"));
        assertThat(texts.values())
                .doesNotContain(CHECKOUT.solution(Classroom.CHAIN_IDS)
                        .files()
                        .get("dev/statekit/lessons/chainids/ChainIds.java"));
        return texts;
    }

    @Test
    void gradescopeGetsAZipWithItsTwoScripts() throws IOException {
        Path zip = folder.resolve("autograder.zip");

        kit("bundle", "gradescope", "--out", zip.toString(), "--only", "6,7", "--seed", "9");

        Map<String, String> texts = withNoSolution(zip);
        assertThat(texts).containsKey("setup.sh*");
        assertThat(texts.get("run_autograder*")).contains("--no-sandbox --seed 9 --only 06,07");
        assertThat(folder.toFile().list()).containsExactly("autograder.zip");
    }

    @Test
    void classroom50GetsAFolderAndNothingIsOverwritten() throws IOException {
        Path bundle = folder.resolve("chains");

        kit("bundle", "classroom50", "--out", bundle.toString(), "--seed", "9");

        withNoSolution(bundle.resolve("statekit.zip"));
        assertThat(kit("bundle", "classroom50", "--out", bundle.toString()).exitCode())
                .isEqualTo(KitCommand.BAD_INPUT);
        assertThat(Files.readString(bundle.resolve("autograder.py"))).contains("\"--seed 9\"");
    }
}
