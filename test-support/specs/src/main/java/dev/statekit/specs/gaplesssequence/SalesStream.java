package dev.statekit.specs.gaplesssequence;

import dev.statekit.delta.Race;
import dev.statekit.specs.sequence.Sequencer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.StreamingQueryException;
import org.apache.spark.sql.streaming.Trigger;

/** A real streaming query from a folder of files, through {@code foreachBatch}, into the sequence. */
final class SalesStream {
    private final Race race;
    private final Books books;
    private final Supplier<Sequencer> answer;
    private final Path inbox;
    private final Path checkpoint;

    SalesStream(Race race, Books books, Supplier<Sequencer> answer) {
        this.race = race;
        this.books = books;
        this.answer = answer;
        this.inbox = Path.of(race.path("inbox"));
        this.checkpoint = Path.of(race.path("checkpoint"));
    }

    void send(Batch batch) throws IOException {
        books.expect(batch.name(), batch.rows());
        Files.write(
                Files.createDirectories(inbox).resolve(batch.name() + ".csv"),
                batch.rows().stream()
                        .map(row -> row.get(0) + "," + row.get(1) + ",")
                        .toList());
    }

    /** As when the driver dies after the sink's work and before Spark's own commit. */
    void loseCommit(long batchId) throws IOException {
        Files.delete(checkpoint.resolve("commits").resolve(Long.toString(batchId)));
    }

    /** A new checkpoint in the same place, with nothing old left to read. */
    void startOver() throws IOException {
        PathUtils.deleteDirectory(checkpoint);
        PathUtils.deleteDirectory(inbox);
    }

    void run(String name) {
        race.writer(name, this::query).finish().result();
    }

    private String query(SparkSession spark) {
        Sequencer sequencer = answer.get();
        try {
            spark.readStream()
                    .schema(Batch.SCHEMA)
                    .csv(inbox.toString())
                    .writeStream()
                    .option("checkpointLocation", checkpoint.toString())
                    .trigger(Trigger.AvailableNow())
                    .foreachBatch((Dataset<Row> rows, Long id) -> {
                        sequencer.append(rows, sequencer.microBatchName(rows.sparkSession(), id), books.sequence());
                    })
                    .start()
                    .awaitTermination();
            return "nothing";
        } catch (StreamingQueryException | TimeoutException e) {
            throw ExceptionUtils.asRuntimeException(e);
        }
    }
}
