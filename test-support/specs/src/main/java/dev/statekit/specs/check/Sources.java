package dev.statekit.specs.check;

import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;

/** An answer's Java files: their text, by their path below {@link Lesson#SOURCES} with forward slashes. */
public record Sources(SortedMap<String, String> files) implements Serializable {

    public Sources {
        files = Collections.unmodifiableSortedMap(new TreeMap<>(files));
    }

    /** The files below a folder, which may be missing. Their paths start with the prefix. */
    public static Sources read(Path folder, String prefix) {
        SortedMap<String, String> files = new TreeMap<>();
        try (Stream<Path> all = Files.isDirectory(folder) ? Files.walk(folder) : Stream.empty()) {
            for (Path file : all.filter(Files::isRegularFile)
                    .filter(each -> isJava(each.getFileName().toString()))
                    .toList()) {
                String name = folder.relativize(file).toString().replace('\\', '/');
                files.put(prefix + name, new String(Files.readAllBytes(file), StandardCharsets.UTF_8));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new Sources(files);
    }

    /** Editors keep locks and copies under names that start with a dot. */
    public static boolean isJava(String fileName) {
        return fileName.endsWith(".java") && !fileName.startsWith(".");
    }

    /** The same files and text, whatever the line ends. */
    public boolean isLike(Sources other) {
        return files.toString().replace("\r", "").equals(other.files.toString().replace("\r", ""));
    }

    /** Changes whenever a name or a text does. */
    public String fingerprint() {
        return UUID.nameUUIDFromBytes(files.toString().getBytes(StandardCharsets.UTF_8))
                .toString();
    }
}
