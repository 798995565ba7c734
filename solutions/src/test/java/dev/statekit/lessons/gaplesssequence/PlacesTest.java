package dev.statekit.lessons.gaplesssequence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.statekit.delta.LocalDelta;
import dev.statekit.specs.sequence.Sequence;
import io.delta.tables.DeltaTable;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.api.java.function.FilterFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.MetadataBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What reading a batch twice, as Java objects, must not cost. */
class PlacesTest {
    private static final AtomicInteger READS = new AtomicInteger();

    private final SparkSession spark = LocalDelta.newSession();

    @TempDir
    Path table;

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 3})
    void aBatchThatChangesAfterItsCountStoresNothing(int laterSize) {
        READS.set(0);
        Dataset<Row> rows = spark.range(0, 3, 1, 1)
                .filter((FilterFunction<Long>) id -> id < (READS.getAndIncrement() < 3 ? 2 : laterSize))
                .toDF();

        assertThatThrownBy(() -> new GaplessSequence().append(rows, "a", Sequence.at(table.toString())))
                .hasStackTraceContaining("The batch changed");
        assertThat(DeltaTable.isDeltaTable(spark, table.toString())).isFalse();
    }

    @Test
    void oldDatesNestedValuesAndMetadataAreStoredUnchanged() {
        Metadata comment = new MetadataBuilder().putString("comment", "mine").build();
        Dataset<Row> rows = spark.sql(
                        "SELECT to_date('1582-10-10') AS day, map('a', array(named_struct('b.c', 1.50))) AS nested")
                .withMetadata("day", comment);

        Dataset<Row> stored = new GaplessSequence().append(rows, "a", Sequence.at(table.toString()));

        assertThat(stored.selectExpr("string(day)").first().getString(0)).isEqualTo("1582-10-10");
        assertThat(stored.select("nested").first())
                .isEqualTo(rows.select("nested").first());
        assertThat(stored.schema().apply("day").metadata()).isEqualTo(comment);
        assertThat(new GaplessSequence()
                        .append(rows, "a", Sequence.at(table.toString()))
                        .count())
                .isOne();
    }
}
