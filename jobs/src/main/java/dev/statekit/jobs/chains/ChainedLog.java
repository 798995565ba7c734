package dev.statekit.jobs.chains;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;

import dev.statekit.jobs.launch.Locations;
import dev.statekit.jobs.table.Field;
import dev.statekit.jobs.table.Parts;
import dev.statekit.jobs.table.Placed;
import dev.statekit.jobs.table.Staging;
import dev.statekit.jobs.table.Table;
import dev.statekit.jobs.table.TimeColumn;
import dev.statekit.specs.chains.ChainStep;
import dev.statekit.specs.chains.ChainedEvent;
import dev.statekit.specs.chains.Event;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.text.Normalizer;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.StreamingQueryException;
import org.apache.spark.sql.streaming.Trigger;

/**
 * Streams a whole log through a chain step in time order, so that no row is late however the file is sorted. The driver
 * holds no more than one slice of the rows.
 */
final class ChainedLog {
    private static final long SECOND = 1_000_000;

    /** The watermark need only let a tie across two batches in. */
    private static final Duration LATENESS = Duration.ofMillis(1);

    /** The state of this many slices fits in the heap, even if every row has a key of its own. */
    private static final int SLICES_IN_HEAP = 8;

    /** For one slice, what lets a long log scale would cost more time than the work itself. */
    private static final Map<String, String> SMALL = Map.of(
            "spark.sql.shuffle.partitions",
            "1",
            "spark.sql.adaptive.enabled",
            "false",
            "spark.sql.codegen.wholeStage",
            "false");

    private final Staging staging;
    private final LongSummaryStatistics times = new LongSummaryStatistics();
    private Iterator<Row> results = Collections.emptyIterator();
    private long keys;
    private long chains;
    private long longest;

    ChainedLog(Staging staging) {
        this.staging = staging;
    }

    void read(Table table, Field key, TimeColumn time) throws IOException {
        staging.fill(table, row -> {
            // One file can spell an accent in two ways that look the same.
            String name = Normalizer.normalize(key.of(row).strip(), Normalizer.Form.NFC);
            if (name.isEmpty()) {
                throw row.error("the key in column \"" + key.name() + "\" is empty.");
            }
            long micros = time.read(row);
            times.accept(micros);
            return List.of(name, Long.toString(micros));
        });
    }

    void chain(SparkSession spark, ChainStep step, Duration gap, PrintWriter progress)
            throws IOException, TimeoutException, StreamingQueryException {
        Placed placed = staging.rows(spark);
        if (placed.slices() <= SLICES_IN_HEAP && spark.sparkContext().isLocal()) {
            spark.conf()
                    .set(
                            "spark.sql.streaming.stateStore.providerClass",
                            "org.apache.spark.sql.execution.streaming.state.HDFSBackedStateStoreProvider");
        }
        if (placed.slices() == 1 && spark.sparkContext().isLocal()) {
            SMALL.forEach(spark.conf()::set);
        }
        Path slices = Files.createDirectory(staging.file().resolveSibling("slices"));
        int count = sliceByTime(placed, slices);
        // Spark's watermark starts at 1970, and would drop anything older as late.
        long shift = Math.max(0, SECOND - times.getMin());
        Dataset<Event> events = spark.readStream()
                .schema(Staging.SCHEMA)
                .option("maxFilesPerTrigger", 1)
                .json(Locations.url(slices))
                .selectExpr(
                        "cells[0] AS key",
                        // Ties are settled by ID, and so keep the file's order.
                        "lpad(place, " + Long.toString(staging.size()).length() + ", '0') AS id",
                        "'row' AS type",
                        "timestamp_micros(bigint(cells[1]) + " + shift + ") AS at")
                .as(Encoders.bean(Event.class));
        String chained = Locations.url(slices.resolveSibling("chained"));
        step.chain(events, gap, LATENESS)
                .writeStream()
                .option("checkpointLocation", Locations.url(slices.resolveSibling("checkpoint")))
                .trigger(Trigger.AvailableNow())
                .foreachBatch((Dataset<ChainedEvent> rows, Long batch) -> {
                    rows.withColumn("at", expr("unix_micros(at) - " + shift))
                            .write()
                            .mode("append")
                            .json(chained);
                    // A slice comes out with the next one, when the watermark has passed it.
                    if (batch > 0) {
                        progress.println("Chained slice " + batch + " of " + count + ".");
                    }
                })
                .start()
                .awaitTermination();
        results = spark.read()
                .schema("key STRING, id STRING, at LONG, chainId STRING, position LONG")
                .json(chained)
                .where("key != ''")
                .withColumn("first", expr("id = min(id) OVER (PARTITION BY key)"))
                .selectExpr(
                        "bigint(id) AS place", "key", "min(at) OVER (PARTITION BY key, chainId)", "position", "first")
                // A partition by range would run all of the above twice, once to take a sample.
                .repartitionById(
                        placed.slices(), expr("int(place * " + placed.slices() + " div " + staging.size() + ")"))
                .sortWithinPartitions("place")
                .toLocalIterator();
    }

    /**
     * The next row's chain and position. A chain is named by its start and its key, which no other row can change. The
     * step's own ID would rest on the row's place in the file.
     */
    List<String> cellsOf(dev.statekit.jobs.table.Row row) {
        Row result = results.hasNext() ? results.next() : null;
        if (result == null
                || result.getLong(0) != row.index()
                || (row.index() == staging.size() - 1 && results.hasNext())) {
            throw row.error("the answer lost or repeated a row here. Nothing was written. `kit check 08` shows why.");
        }
        long position = result.getLong(3);
        keys += result.getBoolean(4) ? 1 : 0;
        chains += position == 1 ? 1 : 0;
        longest = Math.max(longest, position);
        Instant start = Instant.EPOCH.plus(result.getLong(2), ChronoUnit.MICROS);
        return List.of(start + "/" + result.getString(1), Long.toString(position));
    }

    String summary() {
        return String.format(
                Locale.ROOT,
                "%,d rows, %,d keys, %,d chains, longest chain %,d",
                staging.size(),
                keys,
                chains,
                longest);
    }

    /** Leaves one file for each batch in the folder, and returns how many. */
    private int sliceByTime(Placed placed, Path folder) throws IOException {
        List<Path> files = List.of(staging.file());
        if (placed.slices() > 1) {
            Path sorted = folder.resolveSibling("sorted");
            placed.rows()
                    .repartitionByRange(placed.slices(), expr("bigint(cells[1])"), col("place"))
                    .write()
                    .json(Locations.url(sorted));
            files = Parts.of(sorted);
        }
        // An event on a key that no row can have, which moves the watermark past every row.
        String closing = "\n{\"place\":" + staging.size() + ",\"cells\":[\"\",\"" + (times.getMax() + SECOND) + "\"]}";
        Files.writeString(files.get(files.size() - 1), closing, StandardOpenOption.APPEND);
        // Spark takes files in the order of their dates, which some disks keep to two seconds.
        long date = System.currentTimeMillis();
        for (int slice = 0; slice < files.size(); slice++) {
            Path file = Files.move(files.get(slice), folder.resolve(slice + ".json"));
            Files.setLastModifiedTime(file, FileTime.fromMillis(date + 2000L * slice));
        }
        return files.size();
    }
}
