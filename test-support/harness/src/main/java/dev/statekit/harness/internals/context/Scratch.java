package dev.statekit.harness.internals.context;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.SparkFiles;

/** Folders that Spark deletes when it stops, whoever started it. */
public final class Scratch {
    private Scratch() {}

    public static Path folder(String prefix) {
        try {
            return Files.createTempDirectory(Path.of(SparkFiles.getRootDirectory()), prefix);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
