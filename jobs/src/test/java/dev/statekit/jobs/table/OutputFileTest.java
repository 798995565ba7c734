package dev.statekit.jobs.table;

import static dev.statekit.jobs.table.TableTest.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class OutputFileTest {
    private static final List<String> TNO = List.of("tno");

    @TempDir
    Path folder;

    private Table input;
    private Path in;
    private Path out;

    @BeforeEach
    void writeInput() throws IOException {
        String text = "\uFEFFTitle\r\nId;Note;\r\n007;\"é, \"\"b\"\"\r\nc\";\r\n;;\r\n 1.50 ;NA;\r\n";
        in = Files.writeString(folder.resolve("in.csv"), text);
        input = Table.open(in, List.of());
        out = folder.resolve("out.csv");
    }

    @Test
    void rowsComeOutUnchangedWithNewColumnsLast() throws IOException {
        OutputFile file = OutputFile.check(out, input, TNO);
        assertThat(files()).containsExactly(in);
        file.write(row -> List.of("n" + row.index()));
        assertThat(Files.readString(out)).isEqualTo("Id,Note,tno\n007,\"é, \"\"b\"\"\r\nc\",n0\n 1.50 ,NA,n1\n");
        assertThat(files()).containsExactlyInAnyOrder(in, out);
    }

    @Test
    void aFailureLeavesTheEarlierFileAndNothingElse() throws IOException {
        Files.writeString(out, "earlier");
        assertRefused(
                () -> OutputFile.check(out, input, TNO).write(row -> {
                    throw row.error("no good");
                }),
                "line 3: no good");
        assertThat(out).hasContent("earlier");
        assertThat(files()).containsExactlyInAnyOrder(in, out);
    }

    @Test
    @Timeout(60)
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Java cannot ask a process to stop there")
    void aStopSignalLeavesNothing() throws Exception {
        Process writer = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        StuckWriter.class.getName(),
                        in.toString(),
                        out.toString())
                .start();
        try {
            assertThat(writer.inputReader().readLine()).isEqualTo("writing");
            assertThat(files()).hasSize(2);
        } finally {
            writer.destroy();
            writer.waitFor();
        }
        assertThat(files()).containsExactly(in);
    }

    @Test
    void anOutputThatCannotBeRightIsRefusedAtOnce() {
        assertRefused(() -> OutputFile.check(folder, input, TNO), "is a folder");
        assertRefused(() -> OutputFile.check(folder.resolve("no/out.csv"), input, TNO), "folder that does not exist");
        assertRefused(() -> OutputFile.check(out, input, List.of("tno", "id")), "already has a column \"Id\"");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void anUnwritableFolderIsRefused() throws IOException {
        Path locked = Files.createDirectory(folder.resolve("locked"));
        Files.setPosixFilePermissions(locked, PosixFilePermissions.fromString("r-x------"));
        assumeFalse(Files.isWritable(locked), "root may write anywhere");
        assertRefused(() -> OutputFile.check(locked.resolve("out.csv"), input, TNO), "permission denied");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aLinkIsFollowedAndAPrivateFileStaysPrivate() throws IOException {
        var ownerOnly = PosixFilePermissions.fromString("rw-------");
        Files.createFile(out, PosixFilePermissions.asFileAttribute(ownerOnly));
        Path link = Files.createSymbolicLink(folder.resolve("link"), out);
        OutputFile.check(link, input, TNO).write(row -> List.of("1"));
        assertThat(link).isSymbolicLink();
        assertThat(out).content().startsWith("Id,Note,tno");
        assertThat(Files.getPosixFilePermissions(out)).isEqualTo(ownerOnly);
    }

    private List<Path> files() throws IOException {
        try (var files = Files.list(folder)) {
            return files.toList();
        }
    }

    static final class StuckWriter {
        public static void main(String[] args) {
            OutputFile.check(Path.of(args[1]), Table.open(Path.of(args[0]), List.of()), TNO)
                    .write(row -> {
                        System.out.println("writing");
                        while (true) {
                            LockSupport.park();
                        }
                    });
        }
    }
}
