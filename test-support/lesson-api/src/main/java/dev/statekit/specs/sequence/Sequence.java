package dev.statekit.specs.sequence;

import java.util.List;
import org.apache.spark.sql.Column;

/**
 * Where numbered rows are kept, and how they are numbered.
 *
 * @param table the path of the Delta table, which need not exist yet
 * @param start the number before the table's first
 * @param orderBy what the numbers within a batch must follow; empty for any order
 */
public record Sequence(String table, long start, List<Column> orderBy) {
    /** The column of numbers, a {@code long}. */
    public static final String NUMBER = "tno";

    public Sequence {
        orderBy = List.copyOf(orderBy);
    }

    /** A sequence that starts with 1 and numbers a batch in any order. */
    public static Sequence at(String table) {
        return new Sequence(table, 0, List.of());
    }

    public Sequence orderedBy(Column... columns) {
        return new Sequence(table, start, List.of(columns));
    }
}
