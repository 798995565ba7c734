package dev.statekit.harness.internals.value;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/**
 * Compares lists of rows as Spark means them: order does not count, repeats do.
 *
 * @param tolerance how far two doubles may differ, as a share of the larger, or of 1 if both are smaller
 */
public record Rows(double tolerance) {
    public static final Rows DEFAULT = new Rows(1e-10);

    public Rows {
        if (!(tolerance >= 0 && tolerance < 1)) {
            throw new IllegalArgumentException("A tolerance is 0 or more, and less than 1, not " + tolerance);
        }
    }

    public boolean same(List<?> left, List<?> right) {
        return left.size() == right.size()
                && (left.isEmpty() || minus(left, right).isEmpty());
    }

    public <T> List<T> minus(List<T> rows, List<?> removed) {
        List<T> rest = exactlyMinus(rows, removed);
        if (rest.isEmpty() || rows.size() - rest.size() == removed.size()) {
            return rest;
        }
        // A row's own equals knows no tolerance, and may compare an array or a bean within it by identity.
        Map<Object, List<Content>> spare = new HashMap<>();
        for (Object row : exactlyMinus(removed, rows)) {
            Content content = new Content(row, true);
            spare.computeIfAbsent(content.outline(), unused -> new ArrayList<>())
                    .add(content);
        }
        rest.removeIf(row -> take(new Content(row, true), spare));
        return rest;
    }

    private boolean take(Content row, Map<Object, List<Content>> spare) {
        Iterator<Content> alike = spare.getOrDefault(row.outline(), List.of()).iterator();
        while (alike.hasNext()) {
            if (alike.next().isCloseTo(row, tolerance)) {
                alike.remove();
                return true;
            }
        }
        return false;
    }

    private static <T> List<T> exactlyMinus(List<T> rows, List<?> removed) {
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
