package dev.statekit.jobs.stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.statekit.local.JavaFileContext;
import dev.statekit.local.JavaFileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class FolderTest {
    @TempDir
    Path root;

    @Test
    void aFileIsSyncedBeforeItGetsItsName() throws Exception {
        try (Recording recording = new Recording()) {
            recording.enable("jdk.FileForce").withoutThreshold();
            recording.start();
            folder("table").write("note", "text");
            recording.dump(root.resolve("events"));
        }

        assertThat(root.resolve("table/note")).hasContent("text");
        assertThat(RecordingFile.readAllEvents(root.resolve("events")))
                .anyMatch(event -> event.getString("path").endsWith(".note.tmp"));
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "A link needs special rights there")
    void aLinkDoesNotHideThatOneFolderIsInsideAnother() throws Exception {
        Files.createSymbolicLink(root.resolve("link"), Files.createDirectory(root.resolve("table")));
        folder("table-rejects").requireOutside(folder("table"));
        folder("table/_checkpoints/a").requireOutside(folder("table"));

        assertThatThrownBy(() -> folder("link/not/yet").requireOutside(folder("table")))
                .hasMessageContaining("is inside");
    }

    private Folder folder(String name) {
        Configuration conf = new Configuration();
        conf.set("fs.file.impl", JavaFileSystem.class.getName());
        conf.set("fs.AbstractFileSystem.file.impl", JavaFileContext.class.getName());
        conf.setBoolean("fs.file.impl.disable.cache", true);
        conf.setBoolean(JavaFileSystem.SYNC, true);
        return new Folder(conf, new org.apache.hadoop.fs.Path(root + "/" + name));
    }
}
