package dev.statekit.jobs.sequence;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.udf;

import dev.statekit.jobs.cli.BadInput;
import dev.statekit.jobs.table.Field;
import dev.statekit.jobs.table.Row;
import dev.statekit.jobs.table.Table;
import dev.statekit.jobs.table.TimeColumn;
import dev.statekit.jobs.table.TypedRows;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What a batch's numbers follow. Text stays text in the table, but 9 comes before 10 and a time goes by its instant. */
final class Order {
    private static final Pattern NUMBER = Pattern.compile("[-+]?(\\d+(\\.\\d*)?|\\.\\d+)([eE][-+]?\\d+)?");

    /** Such as 1,5 or $1,200 or 31/01/2024 9:30 PM or 2 Mai 2024. As text, these would come in a wrong order. */
    private static final Pattern UNCLEAR = Pattern.compile("(?i)(?=\\D*\\d)(?:"
            + "\\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mon|tue|wed|thu|fri|sat|sun)[a-z]*"
            + "|[-+\\d.,'/:%()\\h\\p{Sc}]|[ap]m|[tz]|utc|gmt)++"
            // A date with its year, in any language, whatever follows it.
            + "|(?:\\p{L}+\\.?,?\\h)?(?:(?:19|20)\\d\\d[-/.]\\d\\d?[-/.]\\d\\d?"
            + "|\\d\\d?(?:[-/.]\\d\\d?[-/.]|\\p{L}{0,2}\\.?[-\\h](?:de\\h)?\\p{L}{3,}\\.?,?[-\\h](?:de\\h)?)(?:19|20)\\d\\d"
            + ")(?:[\\hT,].*)?");

    /** A unit or a zone, as in 10 EUR or 9:30 CET. */
    private static final Pattern SUFFIX = Pattern.compile("\\h(?:\\p{L}{1,4}|\\p{L}+/[\\p{L}_/]+)(?=(?:\\h\\d{4})?$)");

    @Option(
            names = "--order-by",
            split = ",",
            paramLabel = "COL",
            description = "Numbers follow these columns. Default: the input's order.")
    List<String> columns = new ArrayList<>();

    @Option(
            names = "--time-format",
            paramLabel = "PATTERN",
            description = "For --order-by on times such as 31/01/2024: d/M/yyyy.")
    @Nullable
    String timeFormat;

    @Option(names = "--as-text", description = "Orders by text, even where cells look like numbers or times.")
    boolean asText;

    private enum Kind {
        NUMBER,
        TIME,
        UNCLEAR,
        TEXT
    }

    /** What to sort by, given the input's column at this position. */
    record Key(int position, Function<Column, List<Column>> columns) {}

    void validate() {
        if (columns.isEmpty() && (asText || timeFormat != null)) {
            throw new BadInput((asText ? "--as-text" : "--time-format") + " needs --order-by, to name its columns.");
        }
        if (asText && timeFormat != null) {
            throw new BadInput("--as-text would leave --time-format unused. Give one of them.");
        }
    }

    /** Reads each column of text to see what it holds, and refuses an order that would be a guess. */
    List<Key> keys(Table table, @Nullable TypedRows typed) {
        List<Key> keys = new ArrayList<>();
        List<Census> read = new ArrayList<>();
        for (String name : columns) {
            Field field = table.field(name);
            UnaryOperator<Column> value = cell -> valueIn(cell, field, typed != null);
            Census census = new Census(table, field);
            if (typed != null) {
                Column cell = value.apply(col("cells").getField(table.columns().get(field.position())));
                DataType type = typeOf(cell, typed, table, name);
                if (!(type instanceof StringType || asText || (type instanceof NumericType && timeFormat != null))) {
                    keys.add(new Key(field.position(), value.andThen(List::of)));
                    continue;
                }
                census = new Census(typed.only(cell, name), new Field(name, 0, ""));
            }
            read.add(census);
            Kind kind = census.take();
            TimeColumn times = census.times;
            keys.add(new Key(field.position(), value.andThen(cell -> sortable(cell.cast("string"), kind, times))));
        }
        if (timeFormat != null && read.stream().noneMatch(census -> census.firstRows.containsKey(Kind.TIME))) {
            for (Kind kind : List.of(Kind.TEXT, Kind.NUMBER)) {
                read.forEach(census -> census.requireTime(kind));
            }
            if (read.size() < keys.size()) {
                throw new BadInput("No column of --order-by holds times as text. Leave out --time-format.");
            }
        }
        return keys;
    }

    private static Column valueIn(Column cell, Field field, boolean typed) {
        if (field.path().isEmpty()) {
            return cell;
        }
        if (!typed) {
            return udf((UDF1<String, String>) field::in, DataTypes.StringType).apply(cell);
        }
        for (String key : field.path().split("\\.", -1)) {
            cell = cell.getField(key);
        }
        return cell;
    }

    private static DataType typeOf(Column cell, TypedRows typed, Table table, String name) {
        try {
            return typed.placed().rows().select(cell).schema().fields()[0].dataType();
        } catch (Exception e) {
            if (e instanceof AnalysisException) {
                throw table.lacks(name);
            }
            throw e;
        }
    }

    private static List<Column> sortable(Column text, Kind kind, TimeColumn times) {
        return switch (kind) {
            // A double alone cannot tell long IDs apart.
            case NUMBER -> List.of(text.try_cast("double"), text.try_cast("decimal(38, 0)"));
            case TIME ->
                List.of(udf(
                                (UDF1<@Nullable String, @Nullable Long>)
                                        cell -> cell == null ? null : times.tryRead(cell),
                                DataTypes.LongType)
                        .apply(text));
            case UNCLEAR, TEXT -> List.of(text);
        };
    }

    /** What one column holds. Empty cells do not count. */
    private final class Census {
        private final Table table;
        private final Field field;
        private final TimeColumn times;
        private final Map<Kind, Row> firstRows = new EnumMap<>(Kind.class);
        private final Map<Kind, Long> counts = new EnumMap<>(Kind.class);
        private final Set<String> twoWords = new HashSet<>();
        private long rows;

        Census(Table table, Field field) {
            this.table = table;
            this.field = field;
            times = new TimeColumn(field, timeFormat);
        }

        Kind take() {
            table.forEachRow(this::count);
            if (rows > 0 && firstRows.isEmpty() && !field.path().isEmpty()) {
                throw table.lacks(field.name());
            }
            long others = of(Kind.NUMBER) + of(Kind.TIME) + of(Kind.UNCLEAR);
            boolean formatFits = timeFormat != null && of(Kind.TIME) > 0;
            // One word, however often it comes, may only stand for "none".
            if (asText
                    || others == 0
                    || (!formatFits && of(Kind.TEXT) >= others && (twoWords.size() > 1 || others == 1))) {
                return Kind.TEXT;
            }
            if (formatFits || (timeFormat != null && of(Kind.NUMBER) == 0)) {
                List.of(Kind.UNCLEAR, Kind.NUMBER, Kind.TEXT).forEach(this::requireTime);
            }
            Kind wanted = of(Kind.TIME) > of(Kind.NUMBER) ? Kind.TIME : Kind.NUMBER;
            firstRows.forEach((kind, row) -> {
                if (kind != wanted) {
                    String like = wanted == Kind.TIME ? "a time like the others" : "a plain number like the others";
                    throw row.error(
                            "cannot order by column \"" + field.name() + "\": \""
                                    + StringUtils.abbreviate(field.of(row), 60) + "\" is not "
                                    + (of(wanted) > 0 ? like : "clearly a number or a time")
                                    + ". Write numbers as 1234.5, give --time-format for times (such as d/M/yyyy), or give --as-text.");
                }
            });
            return wanted;
        }

        /** Refuses the first cell of this kind, with the formats that would fit it. */
        void requireTime(Kind kind) {
            Row first = firstRows.get(kind);
            if (first != null) {
                times.read(first);
            }
        }

        private long of(Kind kind) {
            return counts.getOrDefault(kind, 0L);
        }

        private void count(Row row) {
            rows++;
            String cell = field.of(row).strip();
            if (!cell.isEmpty()) {
                Kind kind = kindOf(cell);
                firstRows.putIfAbsent(kind, row);
                counts.merge(kind, 1L, Long::sum);
                if (kind == Kind.TEXT && twoWords.size() < 2) {
                    twoWords.add(cell);
                }
            }
        }

        private Kind kindOf(String cell) {
            boolean number = NUMBER.matcher(cell).matches();
            if ((!number || timeFormat != null) && times.tryRead(cell) != null) {
                return Kind.TIME;
            }
            if (number) {
                return Kind.NUMBER;
            }
            return UNCLEAR.matcher(SUFFIX.matcher(cell).replaceFirst("")).matches()
                            || UNCLEAR.matcher(cell).matches()
                    ? Kind.UNCLEAR
                    : Kind.TEXT;
        }
    }
}
