package dev.statekit.harness.trace;

import dev.statekit.harness.scenario.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Compares lists of rows as Spark means them: order does not count, repeats do.
 *
 * <pre>{@code
 * List<Row> missing = Rows.minus(expected, batch.output());
 * }</pre>
 */
public final class Rows {
    private Rows() {}

    public static boolean same(List<?> left, List<?> right) {
        return left.size() == right.size()
                && (left.equals(right) || minus(left, right).isEmpty());
    }

    public static <T> List<T> minus(List<T> rows, List<?> removed) {
        Map<Object, Integer> counts = new HashMap<>();
        removed.forEach(row -> counts.merge(Values.identity(row), 1, Integer::sum));
        List<T> rest = new ArrayList<>();
        for (T row : rows) {
            if (counts.merge(Values.identity(row), -1, Integer::sum) < 0) {
                rest.add(row);
            }
        }
        return rest;
    }
}
