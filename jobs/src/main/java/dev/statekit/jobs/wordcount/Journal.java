package dev.statekit.jobs.wordcount;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.statekit.jobs.cli.BadInput;
import dev.statekit.jobs.internals.SerializedCheckpoint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * A word count's checkpoint: numbered pieces of input, and the totals with the number of the last piece in them. One
 * rename stores both of those, so a kill at any moment counts each piece once.
 */
final class Journal implements AutoCloseable {
    static final String FILE = "word-count.json";
    /** So many characters may wait for a batch. Then reading pauses, which bounds the log. */
    private static final int ROOM = 16_000_000;
    /** What the smallest file takes on a disk. */
    private static final int LEAST_SIZE = 4096;

    private static final ObjectMapper JSON = new ObjectMapper()
            .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES);

    private final Path folder;
    private final List<String> waiting = new ArrayList<>();
    private Saved saved;
    private long logged;
    private long taken;
    private long size;
    private boolean closed;

    /** Spark is needed only for a checkpoint of the first release. */
    Journal(Path folder, JavaSparkContext spark) throws IOException {
        this.folder = folder;
        if (!Files.exists(folder.resolve(FILE))) {
            begin(spark);
        }
        try {
            saved = JSON.readValue(folder.resolve(FILE).toFile(), Saved.class);
            if (saved.format() != Saved.FORMAT) {
                throw new IOException("It has format " + saved.format() + ", which needs a newer kit");
            }
            long last = pieces().stream().reduce(saved.counted(), Math::max);
            for (logged = saved.counted(); logged < last; logged++) {
                queue(Files.readString(piece(logged + 1)));
            }
        } catch (IOException e) {
            throw unreadable(e);
        }
        // Only now, when the new form has been read back from the disk.
        for (Path part : SerializedCheckpoint.partsIn(folder)) {
            Files.move(
                    part, Files.createDirectories(folder.resolve("old-format")).resolve(part.getFileName()));
        }
        dropCountedPieces();
    }

    private void begin(JavaSparkContext spark) throws IOException {
        List<Saved.Total> totals = List.of();
        if (!SerializedCheckpoint.partsIn(folder).isEmpty()) {
            SerializedCheckpoint old;
            try {
                old = SerializedCheckpoint.read(folder, spark);
            } catch (Exception e) {
                throw unreadable(e);
            }
            totals = Saved.ranked(old.totals());
            Durable.write(piece(1), String.join("\n", old.lines()).getBytes(UTF_8));
        } else if (!pieces().isEmpty() || Files.exists(folder.resolve("old-format"))) {
            throw unreadable(new IOException(FILE + " is missing"));
        }
        write(new Saved(Saved.FORMAT, 0, List.of(), totals));
    }

    Saved saved() {
        return saved;
    }

    /** Returns once the lines are on the disk. */
    synchronized void log(String lines) throws IOException, InterruptedException {
        while (isFull() && !closed) {
            wait();
        }
        if (closed) {
            throw new InterruptedException();
        }
        Durable.write(piece(logged + 1), lines.getBytes(UTF_8));
        logged++;
        queue(lines);
    }

    synchronized boolean isFull() {
        return size >= ROOM;
    }

    /** The pieces that no batch has had. */
    synchronized List<String> take() {
        List<String> pieces = List.copyOf(waiting);
        waiting.clear();
        size = 0;
        taken = logged;
        notifyAll();
        return pieces;
    }

    /** Stores the totals of all that has been taken. */
    void save(List<Saved.Total> totals, List<Long> outputs) throws IOException {
        saved = new Saved(Saved.FORMAT, taken, outputs, totals);
        write(saved);
        dropCountedPieces();
    }

    /** Takes no more lines. */
    @Override
    public synchronized void close() {
        closed = true;
        notifyAll();
    }

    private void queue(String lines) {
        waiting.add(lines);
        size += Math.max(LEAST_SIZE, lines.length());
    }

    private void write(Saved state) throws IOException {
        Durable.write(folder.resolve(FILE), JSON.writeValueAsBytes(state));
    }

    private void dropCountedPieces() throws IOException {
        for (long number : pieces()) {
            if (number <= saved.counted()) {
                Files.delete(piece(number));
            }
        }
    }

    private List<Long> pieces() throws IOException {
        return TotalsFiles.numbersOf("lines", folder);
    }

    private Path piece(long number) {
        return folder.resolve("lines-" + number + ".txt");
    }

    private BadInput unreadable(Exception cause) {
        return new BadInput(
                "Cannot read the checkpoint " + folder + ", which is left as it is. Restore it, or give a new folder to"
                        + " start from zero. (" + ExceptionUtils.getRootCauseMessage(cause) + ")",
                cause);
    }
}
