package dev.statekit.jobs.table;

import static java.nio.file.StandardOpenOption.WRITE;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.statekit.jobs.cli.BadInput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The file of {@code --out}: the input's rows as UTF-8 CSV, with new columns last. It appears whole or not at all.
 */
public final class OutputFile {
    private final Path target;
    private final Table input;
    private final List<String> newColumns;

    private OutputFile(Path target, Table input, List<String> newColumns) {
        this.target = target;
        this.input = input;
        this.newColumns = List.copyOf(newColumns);
    }

    /** Refuses, with a {@link BadInput}, an output that could not be written. Changes nothing. */
    public static OutputFile check(Path path, Table input, List<String> newColumns) {
        newColumns.forEach(input::requireNo);
        try {
            OutputFile out = new OutputFile(target(path), input, newColumns);
            // Permission bits do not tell of read-only disks; only trying does.
            out.newDraft().close();
            return out;
        } catch (IOException e) {
            throw refusal(path, "cannot be written: " + TextFile.reason(e));
        }
    }

    /**
     * Reads the input again and writes each row, followed by its new cells. Replaces any earlier file, but only when
     * all is written.
     */
    public void write(Function<? super Row, List<String>> newCells) {
        try (Draft draft = newDraft()) {
            try (CsvWriter csv = CsvWriter.builder()
                    .lineDelimiter(LineDelimiter.LF)
                    .build(Files.newBufferedWriter(draft.path(), WRITE))) {
                csv.writeRecord(joined(input.columns(), newColumns));
                input.forEachRow(row -> csv.writeRecord(joined(row.cells(), newCells.apply(row))));
            }
            try (FileChannel written = FileChannel.open(draft.path(), WRITE)) {
                written.force(true);
            }
            Files.move(draft.path(), target, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write " + target + ": " + TextFile.reason(e), e);
        }
    }

    private static List<String> joined(List<String> old, List<String> added) {
        return Stream.concat(old.stream(), added.stream()).toList();
    }

    /** Where the file really goes: a link is followed, not replaced. */
    private static Path target(Path path) throws IOException {
        if (!Files.exists(path)) {
            Path folder = path.toAbsolutePath().getParent();
            if (folder == null || !Files.isDirectory(folder)) {
                throw refusal(path, "is in a folder that does not exist. Create " + folder + " first.");
            }
            return path.toAbsolutePath();
        }
        if (Files.isDirectory(path)) {
            throw refusal(path, "is a folder. Name a file, such as " + path.resolve("out.csv") + ".");
        }
        if (!Files.isRegularFile(path)) {
            throw refusal(path, "is a pipe or a device. Name a file.");
        }
        if (!Files.isWritable(path)) {
            throw refusal(path, "is read-only.");
        }
        return path.toRealPath();
    }

    private static BadInput refusal(Path path, String predicate) {
        return new BadInput("The output " + path + " " + predicate);
    }

    /** Beside the target, so that the move is atomic. A temporary file of Java's would be private to its owner. */
    private Draft newDraft() throws IOException {
        Path path = target.resolveSibling(".kit-" + UUID.randomUUID() + ".tmp");
        path.toFile().deleteOnExit(); // Ctrl-C runs no finally block.
        Files.createFile(path);
        PosixFileAttributeView permissions = Files.getFileAttributeView(path, PosixFileAttributeView.class);
        if (permissions != null && Files.exists(target)) {
            permissions.setPermissions(Files.getPosixFilePermissions(target));
        }
        return new Draft(path);
    }

    private record Draft(Path path) implements AutoCloseable {
        @Override
        public void close() throws IOException {
            Files.deleteIfExists(path);
        }
    }
}
