package dev.statekit.jobs.table;

import static org.apache.spark.sql.functions.base64;
import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.monotonically_increasing_id;
import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.to_json;
import static org.apache.spark.sql.functions.udf;

import dev.statekit.jobs.cli.BadInput;
import io.delta.tables.DeltaTable;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.ObjLongConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;

/** Parquet, ORC or Delta, as Spark reads it. The {@code cells} are a struct of the columns, with their types. */
public record TypedRows(String name, Placed placed) implements Format {
    private static final long BYTES_A_SLICE = 16 << 20;

    /** Spark's JSON would cut times to milliseconds. */
    private static final Map<String, String> JSON = Map.of(
            "timestampFormat", "yyyy-MM-dd'T'HH:mm:ss.SSSSSSXXX", "timestampNTZFormat", "yyyy-MM-dd'T'HH:mm:ss.SSSSSS");

    static Dataset<Row> load(SparkSession spark, String name, String format, String path) {
        try {
            // Without merging, a column that the first part lacks would be dropped.
            DataFrameReader reader = spark.read().format(format).option("mergeSchema", true);
            if (format.equals("delta")) {
                // The rows are read more than once, and must be the same each time.
                reader.option(
                        "versionAsOf",
                        DeltaTable.forPath(spark, path).history(1).first().getLong(0));
            }
            return reader.load(path);
        } catch (Exception e) {
            String cause = ExceptionUtils.getRootCauseMessage(e);
            if (cause.contains("TIMESTAMP(NANOS")) {
                cause = "it has times in nanoseconds, which Spark does not read. Write them in microseconds, as with"
                        + " coerce_timestamps=\"us\" in pandas.";
            }
            throw new BadInput(name + " cannot be read as " + format + ": " + cause, e);
        }
    }

    /** Spark reads the largest files first, so the order of their names has to be put back. */
    static TypedRows of(String name, Dataset<Row> rows) {
        Column file = rows.metadataColumn("_metadata");
        List<Row> files = rows.select(file.getField("file_path"), file.getField("file_size"))
                .distinct()
                .collectAsList();
        Map<String, Integer> ranks = new HashMap<>();
        files.stream()
                .sorted(Comparator.comparing(found -> found.getString(0), Parts.IN_ORDER))
                .forEach(found -> ranks.put(found.getString(0), ranks.size()));
        Column place = struct(
                udf((UDF1<String, Integer>) ranks::get, DataTypes.IntegerType).apply(file.getField("file_path")),
                file.getField("file_block_start"),
                monotonically_increasing_id());
        long bytes = files.stream().mapToLong(found -> found.getLong(1)).sum();
        Dataset<Row> placed = rows.select(place.as("place"), struct(col("*")).as("cells"));
        return new TypedRows(name, new Placed(placed, Math.toIntExact(1 + bytes / BYTES_A_SLICE)));
    }

    public StructType schema() {
        return (StructType) placed.rows().schema().apply("cells").dataType();
    }

    /** One value of each row, as a table of its own. Only that value is read. */
    public Table only(Column value, String column) {
        Dataset<Row> narrow =
                placed.rows().select(col("place"), struct(value.as(column)).as("cells"));
        return new Table(name, List.of(new TypedRows(name, new Placed(narrow, placed.slices()))));
    }

    @Override
    public List<String> columns() {
        return List.of(schema().fieldNames());
    }

    @Override
    public String source() {
        return name + ", row";
    }

    @Override
    public void read(ObjLongConsumer<List<String>> row) {
        Column[] texts = Stream.of(schema().fields())
                .map(field -> coalesce(text(col("cells").getField(field.name()), field.dataType()), lit("")))
                .toArray(Column[]::new);
        Iterator<Row> rows = placed.inOrder(placed.rows()).select(texts).toLocalIterator();
        for (long number = 1; rows.hasNext(); number++) {
            row.accept(
                    IntStream.range(0, texts.length)
                            .mapToObj(rows.next()::getString)
                            .toList(),
                    number);
        }
    }

    private static Column text(Column value, DataType type) {
        if (type instanceof StructType || type instanceof ArrayType || type instanceof MapType) {
            return to_json(value, JSON);
        }
        return type.equals(DataTypes.BinaryType) ? base64(value) : value.cast("string");
    }
}
