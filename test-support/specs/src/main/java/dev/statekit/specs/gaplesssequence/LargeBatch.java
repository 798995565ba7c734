package dev.statekit.specs.gaplesssequence;

import dev.statekit.delta.Race;
import dev.statekit.specs.sequence.Sequence;
import dev.statekit.specs.sequence.Sequencer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Numbers a batch that is large enough to show whether one task, or the driver, takes all its rows. */
final class LargeBatch {
    private static final int MANY = 12_000;
    private static final int NOTE_BYTES = 128;

    private LargeBatch() {}

    /** With no order, the batch then comes again, since comparing it is as large a job as storing it. */
    static void number(Supplier<Sequencer> answer, List<Column> orderBy) {
        try (Race race = new Race()) {
            AtomicReference<TaskLoad> load = new AtomicReference<>();
            Books books = new Books(
                    race,
                    () -> new Metered(answer.get(), load),
                    new Sequence(race.path("sales"), 0, orderBy),
                    Batch.SCHEMA);
            List<Row> rows = race.look(spark -> many(spark).collectAsList());
            for (String how : orderBy.isEmpty()
                    ? List.of("with no order asked for", "for the second time")
                    : List.of("with an order in which most of them tie")) {
                books.writer("large", rows, LargeBatch::many).finish().result();
                requireSpread(Objects.requireNonNull(load.get()), MANY + " rows came in four partitions, " + how);
            }
            books.audit();
        }
    }

    private static void requireSpread(TaskLoad load, String input) {
        if (load.mostRowsInATask() >= 0.9 * MANY) {
            throw new AssertionError("No stage puts all rows in one partition. " + input + ", and one task handled "
                    + load.mostRowsInATask() + ".");
        }
        if (load.bytesToDriver() >= 0.9 * MANY * NOTE_BYTES) {
            throw new AssertionError("Rows are not collected on the driver. " + input + ", and tasks sent it "
                    + load.bytesToDriver() / 1024 + " KB.");
        }
    }

    /** The notes do not compress, so collecting them shows. One row in 13 is scattered, and the others tie. */
    private static Dataset<Row> many(SparkSession spark) {
        spark.conf().set("spark.sql.shuffle.partitions", 4);
        spark.conf().set("spark.sql.autoBroadcastJoinThreshold", -1);
        return spark.range(0, MANY, 1, 4)
                .selectExpr(
                        "concat('shop ', id % 7)", "if(id % 13 = 0, id * 7919 % 1000, 500)", "sha2(string(id), 512)")
                .toDF(Batch.SCHEMA.fieldNames());
    }

    /** Measures the answer's own work, and not the check's reading of the result. */
    private record Metered(Sequencer answer, AtomicReference<TaskLoad> load) implements Sequencer {
        @Override
        public Dataset<Row> append(Dataset<Row> rows, String batch, Sequence sequence) {
            List<Dataset<Row>> result = new ArrayList<>();
            load.set(TaskLoad.of(rows.sparkSession(), () -> result.add(answer.append(rows, batch, sequence))));
            return result.get(0);
        }

        @Override
        public String microBatchName(SparkSession spark, long batchId) {
            return answer.microBatchName(spark, batchId);
        }
    }
}
