package dev.statekit.specs.gaplesssequence;

import dev.statekit.delta.Race;
import dev.statekit.delta.Writer;
import dev.statekit.specs.sequence.Numbered;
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

    static Numbered number(Supplier<Sequencer> answer, Column... orderBy) {
        try (Race race = new Race()) {
            AtomicReference<TaskLoad> load = new AtomicReference<>();
            Books books = new Books(race, () -> new Metered(answer.get(), load), 0, orderBy);
            Writer<Numbered> run =
                    books.writer("large", race.look(spark -> many(spark).collectAsList()), spark -> {
                        spark.conf().set("spark.sql.shuffle.partitions", 4);
                        spark.conf().set("spark.sql.autoBroadcastJoinThreshold", -1);
                        return many(spark);
                    });
            Numbered numbered = run.finish().result();
            TaskLoad measured = Objects.requireNonNull(load.get());
            String input = MANY + " rows came in four partitions, with " + (orderBy.length == 0 ? "no" : "an")
                    + " order asked for";
            if (measured.mostRowsInATask() >= 0.9 * MANY) {
                throw new AssertionError("No stage puts all rows in one partition. " + input + ", and one task handled "
                        + measured.mostRowsInATask() + ".");
            }
            if (measured.bytesToDriver() >= 0.9 * MANY * NOTE_BYTES) {
                throw new AssertionError("Rows are not collected on the driver. " + input + ", and tasks sent it "
                        + measured.bytesToDriver() / 1024 + " KB.");
            }
            books.audit();
            return numbered;
        }
    }

    /** The notes do not compress, so collecting them shows. The amounts are scattered and tie. */
    private static Dataset<Row> many(SparkSession spark) {
        return spark.range(0, MANY, 1, 4)
                .selectExpr(
                        "concat('shop ', id % 7) AS shop",
                        "id * 7919 % 1000 AS amount", "sha2(string(id), 512) AS note");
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
