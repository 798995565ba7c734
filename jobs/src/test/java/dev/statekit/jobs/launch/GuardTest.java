package dev.statekit.jobs.launch;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.statekit.jobs.cli.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GuardTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "_delta_log",
                "_statekit",
                "statekit.properties",
                "word-count.json",
                "receivedBlockMetadata",
                "offsets commits metadata"
            })
    void anotherJobsFolderIsKnownByWhatItHolds(String signs) throws IOException {
        for (String sign : signs.split(" ", -1)) {
            Files.createDirectories(folder.resolve("store").resolve(sign));
        }
        assertRefused("store/out.csv", "is inside the");
        assertRefused("missing/../store/deep/er/out.csv", "is inside the");
        assertAllowed("store/../store.csv");
    }

    @Test
    void theRunsOwnTableNeedNotExistYet() {
        assertRefused("new/table/out.csv", "overlaps");
        assertRefused("new/table", "overlaps");
        assertRefused("new", "overlaps");
        assertAllowed("new/table.csv");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void linksAreFollowedEvenToNothing() throws IOException {
        Files.createSymbolicLink(folder.resolve("log"), Files.createDirectories(folder.resolve("old/_delta_log")));
        Files.createSymbolicLink(folder.resolve("dangling"), Path.of("new/table"));
        Files.createSymbolicLink(folder.resolve("circle"), Path.of("circle"));

        assertRefused("log/0.json", "is inside the table");
        assertRefused("log/../out.csv", "is inside the table");
        assertRefused("missing/../log/0.json", "is inside the table");
        assertRefused("dangling/out.csv", "overlaps");
        assertRefused("circle", "leads in a circle");
    }

    private void assertRefused(String out, String cause) {
        assertThatThrownBy(() -> check(out)).isInstanceOf(BadInput.class).hasMessageContaining(cause);
    }

    private void assertAllowed(String out) {
        assertThatCode(() -> check(out)).doesNotThrowAnyException();
    }

    private void check(String out) throws IOException {
        Guard.requireOutside("--out", folder.resolve(out), folder.resolve("new/table"));
    }
}
