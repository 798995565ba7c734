package dev.statekit.specs.gaplesssequence;

import static dev.statekit.specs.gaplesssequence.Batch.sale;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;

/** Rows, and the other rows that come closest to them: to a count, a set, a hash or a row's cells joined as text. */
final class Impostors {
    private static final Row NORTH = sale("north", 5, null);
    private static final Row SOUTH = sale("south", 7, "gift");

    static final List<Row> ROWS = List.of(
            NORTH,
            NORTH,
            NORTH,
            SOUTH,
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
                swap(sale("x|1", 1, "y"), sale("x", 1, "1|y")));
    }

    /** All these rows and their look-alikes, which an order must still tell apart. */
    static List<Row> together() {
        return Stream.concat(ROWS.stream(), changes().stream().flatMap(change -> change.in.stream()))
                .toList();
    }

    private static Change swap(Row out, Row in) {
        return new Change(List.of(out), List.of(in));
    }
}
