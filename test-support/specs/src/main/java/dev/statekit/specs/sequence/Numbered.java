package dev.statekit.specs.sequence;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataTypes;

/** Rows with their numbers, in the order of the numbers. It prints as those numbers, such as {@code 1..5, 9}. */
public record Numbered(List<Entry> entries) {
    private static final int MOST_RANGES = 8;

    /** One row without its number, and the number. */
    public record Entry(Row row, long number) {
        @Override
        public String toString() {
            return row + " as " + number;
        }
    }

    /** Reads these columns and the number, and ignores any others. */
    public static Numbered collect(Dataset<Row> numbered, String... columns) {
        Dataset<Row> wanted = numbered.select(
                Sequence.NUMBER,
                Arrays.stream(columns).map(name -> "`" + name + "`").toArray(String[]::new));
        if (!wanted.schema().fields()[0].dataType().equals(DataTypes.LongType)) {
            throw new IllegalStateException(Sequence.NUMBER + " must be a long, and is "
                    + wanted.schema().fields()[0].dataType().simpleString());
        }
        List<Entry> entries = new ArrayList<>();
        for (Row row : wanted.collectAsList()) {
            Object[] cells = new Object[columns.length];
            Arrays.setAll(cells, i -> row.get(i + 1));
            entries.add(new Entry(RowFactory.create(cells), row.getLong(0)));
        }
        entries.sort(Comparator.comparingLong(Entry::number));
        return new Numbered(entries);
    }

    public List<Row> rows() {
        return entries.stream().map(Entry::row).toList();
    }

    /** Whether the numbers are the ones that follow {@code last}, each once. */
    public boolean follow(long last) {
        return IntStream.range(0, entries.size()).allMatch(i -> entries.get(i).number == last + 1 + i);
    }

    /** What the first list holds more often than the second. */
    public static List<Row> surplus(List<Row> rows, List<Row> others) {
        Map<Row, Integer> counts = new HashMap<>();
        others.forEach(row -> counts.merge(row, 1, Integer::sum));
        List<Row> surplus = new ArrayList<>();
        for (Row row : rows) {
            if (counts.merge(row, -1, Integer::sum) < 0) {
                surplus.add(row);
            }
        }
        return surplus;
    }

    @Override
    public String toString() {
        List<String> ranges = new ArrayList<>();
        for (int from = 0, to = 0; from < entries.size(); from = ++to) {
            while (to + 1 < entries.size() && entries.get(to + 1).number == entries.get(to).number + 1) {
                to++;
            }
            ranges.add(entries.get(from).number + (to > from ? ".." + entries.get(to).number : ""));
        }
        if (ranges.size() > MOST_RANGES) {
            return String.join(", ", ranges.subList(0, MOST_RANGES)) + " and more";
        }
        return ranges.isEmpty() ? "no rows" : String.join(", ", ranges);
    }
}
