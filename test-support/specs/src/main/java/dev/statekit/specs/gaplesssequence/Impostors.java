package dev.statekit.specs.gaplesssequence;

import java.math.BigDecimal;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Rows, and the other rows that come closest to them: to a count, a set, a hash, a narrower type or cells joined as
 * text. Any one difference gets a batch refused, so each needs a run of its own, and is chosen to hide from as many
 * faulty comparisons as it can.
 */
final class Impostors {
    static final StructType SCHEMA = Batch.SCHEMA
            .add("price", "DECIMAL(38, 18)")
            .add("weight", "DOUBLE")
            .add("sold", "TIMESTAMP")
            .add("tags", "ARRAY<STRING>")
            .add("buyer", "STRUCT<id: INT, name: STRING>");

    private static final String PRICE = "10000000000000000000.00000000000000000";
    private static final Row FULL = RowFactory.create(
            "west",
            1L << 53,
            "gift",
            new BigDecimal(PRICE + "1"),
            0.1,
            Timestamp.from(Instant.parse("2024-03-04T12:00:00.000001Z")),
            array("new", null),
            RowFactory.create(1, null));

    private static final Row NORTH = sale("north", 5, null);
    private static final Row SOUTH = sale("south", 7, "gift");

    static final List<Row> ROWS = List.of(
            NORTH,
            NORTH,
            NORTH,
            SOUTH,
            FULL,
            sale("Aa", 1, ""),
            sale("x,1", 1, "y"),
            sale("x|1", 1, "y"),
            sale("z", null, null),
            sale(null, null, null));

    /** The rows with some taken out and some put in. */
    record Change(List<Row> out, List<Row> in) {
        List<Row> rows() {
            List<Row> rows = new ArrayList<>(ROWS);
            out.forEach(rows::remove);
            rows.addAll(in);
            return rows;
        }

        @Override
        public String toString() {
            return "taken out: " + (out.equals(ROWS) ? "every row" : out) + "\nput in:    " + in;
        }
    }

    private Impostors() {}

    static List<Change> changes() {
        return List.of(
                new Change(List.of(), List.of(SOUTH)),
                new Change(List.of(NORTH), List.of()),
                new Change(List.of(NORTH, NORTH), List.of(SOUTH, SOUTH)),
                new Change(ROWS, List.of()),
                new Change(List.of(NORTH, SOUTH), List.of(sale("north", 7, null), sale("south", 5, "gift"))),
                swap(sale("Aa", 1, ""), sale("BB", 1, "")),
                swap(sale("Aa", 1, ""), sale("Aa", 1, null)),
                swap(NORTH, sale("north", 5, "null")),
                swap(sale("z", null, null), sale(null, null, "z")),
                swap(sale("x,1", 1, "y"), sale("x", 1, "1,y")),
                swap(sale("x|1", 1, "y"), sale("x", 1, "1|y")),
                change(FULL, "Shop", "West"),
                change(FULL, "order-note", "gift "),
                change(FULL, "amount", (1L << 53) + 1),
                change(FULL, "price", new BigDecimal(PRICE + "2")),
                change(FULL, "weight", Math.nextUp(0.1)),
                change(FULL, "sold", Timestamp.from(Instant.parse("2024-03-04T12:00:00.000002Z"))),
                // Alike when sorted, and also to Spark's hashes and concat_ws, which skip nulls.
                change(FULL, "tags", array(null, "new")),
                change(SOUTH, "tags", array()),
                // Alike when cast to text.
                change(FULL, "buyer", RowFactory.create(1, "null")));
    }

    /** A sale with null in the further columns. */
    static Row sale(@Nullable String shop, @Nullable Integer amount, @Nullable String note) {
        return RowFactory.create(cells(Batch.sale(shop, amount, note)));
    }

    /** All these rows and their look-alikes, which an order must still tell apart. */
    static List<Row> together() {
        return Stream.concat(ROWS.stream(), changes().stream().flatMap(change -> change.in.stream()))
                .toList();
    }

    private static Change change(Row row, String column, Object value) {
        Object[] cells = cells(row);
        cells[SCHEMA.fieldIndex(column)] = value;
        return swap(row, RowFactory.create(cells));
    }

    private static Object[] cells(Row row) {
        return Arrays.copyOf(CollectionConverters.asJava(row.toSeq()).toArray(), SCHEMA.size());
    }

    /** A Scala list, to be equal to what Spark reads back. */
    private static Object array(@Nullable String... elements) {
        return CollectionConverters.asScala(Arrays.asList(elements)).toList();
    }

    private static Change swap(Row out, Row in) {
        return new Change(List.of(out), List.of(in));
    }
}
