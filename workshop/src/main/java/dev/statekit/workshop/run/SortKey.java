package dev.statekit.workshop.run;

import static org.apache.spark.sql.functions.udf;

import dev.statekit.jobs.cli.BadInput;
import dev.statekit.jobs.table.Row;
import dev.statekit.jobs.table.Table;
import dev.statekit.jobs.table.TimeColumn;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** A column of {@code --order-by}. Cells are stored as text, but 9 comes before 10 and a time goes by its instant. */
record SortKey(int position, Kind kind, @Nullable String timeFormat) {
    private static final Pattern NUMBER = Pattern.compile("[-+]?(\\d+(\\.\\d*)?|\\.\\d+)([eE][-+]?\\d+)?");

    /** Such as 1,5 or $1,200 or 31/01/2024 9:30 PM or Jan 2, 2024. As text, these would come in a wrong order. */
    private static final Pattern UNCLEAR =
            Pattern.compile("(?i)(?=\\D*\\d)(?:[-+\\d.,'/:%()\\h\\p{Sc}]|[ap]m|[tz]|utc|gmt"
                    + "|\\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mon|tue|wed|thu|fri|sat|sun)[a-z]*)++");

    enum Kind {
        NUMBER,
        TIME,
        UNCLEAR,
        TEXT
    }

    static SortKey text(Table table, String name) {
        return new SortKey(table.column(name), Kind.TEXT, null);
    }

    /** Reads the column to see what it holds. Empty cells do not count. */
    static SortKey of(Table table, String name, @Nullable String timeFormat) {
        int position = table.column(name);
        TimeColumn times = TimeColumn.of(table, name, timeFormat);
        Map<Kind, Row> firstRows = new EnumMap<>(Kind.class);
        Map<Kind, Long> counts = new EnumMap<>(Kind.class);
        table.forEachRow(row -> {
            if (!row.get(position).isBlank()) {
                Kind kind = kind(row.get(position).strip(), times.tryRead(row) != null, timeFormat != null);
                firstRows.putIfAbsent(kind, row);
                counts.merge(kind, 1L, Long::sum);
            }
        });
        long cells = counts.values().stream().mapToLong(Long::longValue).sum();
        if (2 * counts.getOrDefault(Kind.TEXT, 0L) >= cells) {
            return text(table, name);
        }
        Kind wanted =
                counts.getOrDefault(Kind.TIME, 0L) > counts.getOrDefault(Kind.NUMBER, 0L) ? Kind.TIME : Kind.NUMBER;
        firstRows.remove(wanted);
        for (Row odd : firstRows.values()) {
            throw refusal(table, odd, position, wanted, counts.containsKey(wanted));
        }
        return new SortKey(position, wanted, timeFormat);
    }

    /** What to sort by, given the table's name for each of the file's columns. */
    List<Column> columns(List<String> names) {
        Column cell = StagedRows.column(names.get(position));
        return switch (kind) {
            // A double alone cannot tell long IDs apart.
            case NUMBER -> List.of(cell.try_cast("double"), cell.try_cast("decimal(38, 0)"));
            case TIME -> List.of(udf(new Micros(timeFormat), DataTypes.LongType).apply(cell));
            case UNCLEAR, TEXT -> List.of(cell);
        };
    }

    private static Kind kind(String cell, boolean isTime, boolean formatGiven) {
        if (NUMBER.matcher(cell).matches() && !(isTime && formatGiven)) {
            return Kind.NUMBER;
        }
        if (isTime) {
            return Kind.TIME;
        }
        return UNCLEAR.matcher(cell).matches() ? Kind.UNCLEAR : Kind.TEXT;
    }

    private static BadInput refusal(Table table, Row row, int position, Kind wanted, boolean othersAre) {
        String others = wanted == Kind.TIME ? "a time like the others" : "a plain number like the others";
        return table.error(
                row,
                "cannot order by column \"" + table.columns().get(position) + "\": \""
                        + StringUtils.abbreviate(row.get(position), 60) + "\" is not "
                        + (othersAre ? others : "clearly a number or a time")
                        + ". Write numbers as 1234.5, give --time-format for times (such as d/M/yyyy), or give --as-text.");
    }

    private static final class Micros implements UDF1<String, @Nullable Long> {
        private static final long serialVersionUID = 1L;

        private final @Nullable String timeFormat;
        private transient @Nullable Function<String, @Nullable Instant> reader;

        Micros(@Nullable String timeFormat) {
            this.timeFormat = timeFormat;
        }

        @Override
        public @Nullable Long call(String cell) {
            if (reader == null) {
                reader = TimeColumn.reader(timeFormat);
            }
            Instant time = reader.apply(cell);
            return time == null ? null : time.getEpochSecond() * 1_000_000 + time.getNano() / 1000;
        }
    }
}
