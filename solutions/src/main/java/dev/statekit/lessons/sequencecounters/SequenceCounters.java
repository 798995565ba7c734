package dev.statekit.lessons.sequencecounters;

import dev.statekit.specs.sequencecounters.Counter;
import dev.statekit.specs.sequencecounters.Counters;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;

/** The recipe, as well as it can be made. */
public final class SequenceCounters implements Counters {

    /** zipWithIndex counts each partition first, so that the next can start where it ends. */
    @Override
    public Dataset<Row> number(Dataset<Row> rows, long last) {
        JavaRDD<Row> numbered = rows.javaRDD().zipWithIndex().map(indexed -> {
            Row row = indexed._1();
            Object[] cells = new Object[row.length() + 1];
            Arrays.setAll(cells, i -> i < row.length() ? row.get(i) : last + 1 + indexed._2());
            return RowFactory.create(cells);
        });
        return rows.sparkSession().createDataFrame(numbered, rows.schema().add("tno", DataTypes.LongType, false));
    }

    @Override
    public Counter inView(SparkSession spark, String name) {
        return new ViewCounter(spark, name);
    }

    @Override
    public Counter inFile(Path file) {
        return new FileCounter(file);
    }

    @Override
    public Counter inTable(SparkSession spark, String table) {
        return new TableCounter(spark, table);
    }

    record ViewCounter(SparkSession spark, String name) implements Counter {
        @Override
        public void init(long start) {
            if (!spark.catalog().tableExists("global_temp." + name)) {
                write(start);
            }
        }

        @Override
        public long read() {
            return spark.table("global_temp." + name).first().getLong(0);
        }

        @Override
        public void write(long last) {
            oneRow(spark, last).createOrReplaceGlobalTempView(name);
        }
    }

    record FileCounter(Path file) implements Counter {
        @Override
        public void init(long start) {
            if (Files.notExists(file)) {
                write(start);
            }
        }

        @Override
        public long read() {
            try {
                return Long.parseLong(Files.readString(file));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        /** Writing in place empties the file first. A rename leaves the old number or the new one. */
        @Override
        public void write(long last) {
            try {
                Path draft = Files.writeString(file.resolveSibling(UUID.randomUUID() + ".new"), Long.toString(last));
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    record TableCounter(SparkSession spark, String table) implements Counter {
        @Override
        public void init(long start) {
            oneRow(spark, start).write().format("delta").mode(SaveMode.Ignore).save(table);
        }

        @Override
        public long read() {
            return spark.read().format("delta").load(table).first().getLong(0);
        }

        @Override
        public void write(long last) {
            oneRow(spark, last).write().format("delta").mode(SaveMode.Overwrite).save(table);
        }
    }

    private static Dataset<Row> oneRow(SparkSession spark, long last) {
        return spark.createDataset(List.of(last), Encoders.LONG()).toDF("last");
    }
}
