package dev.statekit.workshop.grade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.compress.archivers.zip.UnixStat;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class SubmissionTest {
    private static final String SOURCE = "exercises/06-chain-ids/src/main/java/p/A.java";

    @TempDir
    Path folder;

    /** Entries are a name and a text in turn. A text that starts with "-> " makes a link. */
    private Submission zip(String... entries) throws IOException {
        Path file = folder.resolve("équipe 1 å.ZIP");
        try (ZipArchiveOutputStream zip = new ZipArchiveOutputStream(file)) {
            for (int i = 0; i < entries.length; i += 2) {
                ZipArchiveEntry entry = new ZipArchiveEntry(entries[i]);
                if (entries[i + 1].startsWith("-> ")) {
                    entry.setUnixMode(UnixStat.LINK_FLAG);
                }
                zip.putArchiveEntry(entry);
                zip.write(entries[i + 1].replaceFirst("^-> ", "").getBytes(StandardCharsets.UTF_8));
                zip.closeArchiveEntry();
            }
        }
        return Submission.of(file);
    }

    private static void refused(Submission submission, String cause) {
        assertThatThrownBy(submission::answers).isInstanceOf(Refused.class).hasMessageContaining(cause);
    }

    @Test
    void aZipAsPeopleMakeItGivesOnlyTheLessonsOwnSources() throws Exception {
        for (String wrapper : List.of("", "./", "mön cours/", "a/b\\")) {
            Submission submission = zip(
                    wrapper + SOURCE, "mine",
                    "__MACOSX/" + SOURCE, "resource fork",
                    wrapper + SOURCE.replace("A.java", "._A.java"), "resource fork",
                    wrapper + "old/" + SOURCE, "an older copy",
                    wrapper + SOURCE.replace("main", "test"), "a test");

            assertThat(submission.name()).isEqualTo("équipe 1 å");
            assertThat(submission.answers().get("06-chain-ids").files()).isEqualTo(Map.of("p/A.java", "mine"));
        }
    }

    @Test
    void whatLeadsOutOfAZipIsRefused() throws IOException {
        refused(zip(SOURCE, "", "../evil", ""), "../evil leads out");
        refused(zip(SOURCE, "", "/evil", ""), "/evil leads out");
        refused(zip(SOURCE, "-> ../../../../../../../other/A.java"), "leads out");
        refused(zip(SOURCE, "-> /other/A.java"), "leads out");
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Making a link needs a privilege")
    void aLinkOutOfAFolderIsRefused() throws IOException {
        Path link = folder.resolve("a").resolve(SOURCE);
        Files.createDirectories(link.getParent());
        Files.createSymbolicLink(link, Files.writeString(folder.resolve("Solution.java"), ""));

        refused(Submission.of(folder.resolve("a")), "A.java leads out");
    }

    @Test
    void whatIsTooLargeIsRefused() throws IOException {
        refused(zip(SOURCE, " ".repeat((1 << 20) + 1)), "larger than 1 MB");

        Path bomb = folder.resolve("bomb.zip");
        try (ZipArchiveOutputStream zip = new ZipArchiveOutputStream(bomb)) {
            ZipArchiveEntry entry = new ZipArchiveEntry("zeros");
            entry.setMethod(ZipArchiveEntry.DEFLATED);
            entry.setSize(3L << 30);
            entry.setCompressedSize(1);
            entry.setCrc(0);
            zip.addRawArchiveEntry(entry, new ByteArrayInputStream(new byte[1]));
        }
        refused(Submission.of(bomb), "unpacks to more than 1 GB");
    }

    @Test
    void whatIsNotOneCourseIsRefused() throws IOException {
        refused(zip("A.java", ""), "no Java file below exercises/");
        refused(zip("a/" + SOURCE, "", "b/" + SOURCE, ""), "several copies");
        refused(Submission.of(Files.writeString(folder.resolve("notes.txt"), "text")), "cannot be read");
    }
}
