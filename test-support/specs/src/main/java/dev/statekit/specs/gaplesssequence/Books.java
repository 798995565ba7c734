package dev.statekit.specs.gaplesssequence;

import static org.apache.spark.sql.functions.col;

import dev.statekit.delta.Race;
import dev.statekit.delta.Writer;
import dev.statekit.harness.internals.report.Blame;
import dev.statekit.specs.sequence.Numbered;
import dev.statekit.specs.sequence.Sequence;
import dev.statekit.specs.sequence.Sequencer;
import io.delta.tables.DeltaTable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** The model of lesson 11: what was handed in and what was given out, to be held against the table. */
final class Books {
    /** What the checks ask for when they ask for an order. Many rows tie in both parts. */
    static final List<Column> ORDER =
            List.of(col("amount").desc(), col("Shop").eqNullSafe("main").desc());

    private static final Comparator<Row> IN_ORDER = Comparator.<Row, Long>comparing(
                    row -> row.isNullAt(1) ? Long.MIN_VALUE : row.getLong(1))
            .thenComparing(row -> "main".equals(row.get(0)))
            .reversed();

    private static final String ONE_NAME = "A stored name that comes with other rows is an IllegalArgumentException.";

    private final Race race;
    private final Supplier<Sequencer> answer;
    private final Sequence sequence;
    private final StructType schema;
    private final Map<String, List<Row>> handedIn = new LinkedHashMap<>();
    private final Map<Writer<Numbered>, String> batchOfRun = new LinkedHashMap<>();
    private final List<Numbered.Entry> seen = new ArrayList<>();

    Books(Race race, Supplier<Sequencer> answer, long start, StructType schema) {
        this(race, answer, new Sequence(race.path("shop's sales"), start, List.of()), schema);
    }

    Books(Race race, Supplier<Sequencer> answer, Sequence sequence, StructType schema) {
        this.race = race;
        this.answer = answer;
        this.sequence = sequence;
        this.schema = schema;
    }

    Sequence sequence() {
        return sequence;
    }

    /** A run that has not started, whose batch must be in the table in the end. */
    Writer<Numbered> writer(Batch batch) {
        return writer(batch.name(), batch.rows(), spark -> batch.in(spark, schema));
    }

    Writer<Numbered> writer(String batch, List<Row> rows, Function<SparkSession, Dataset<Row>> source) {
        expect(batch, rows);
        Writer<Numbered> writer = start(batch, rows.size(), source);
        batchOfRun.put(writer, batch);
        return writer;
    }

    /** The batch has the name of a stored one, and other rows. */
    void requireRefused(Batch batch, Object change) {
        Writer<Numbered> run = start(batch).finish();
        if (!refused(run)) {
            throw race.failure(ONE_NAME + " This was not refused:\n" + change);
        }
    }

    /** Two batches of one name: the second runs just before the first commits. Either may win, but only one. */
    void requireOneWinner(Batch first, Batch second) {
        Writer<Numbered> slow = start(first);
        slow.advanceToCommit();
        Writer<Numbered> fast = start(second).finish();
        boolean slowLost = refused(slow.finish());
        if (slowLost == refused(fast)) {
            throw race.failure(ONE_NAME + " Of two rivals with one name and different rows, just one must be refused.");
        }
        expect(first.name(), (slowLost ? second : first).rows());
        batchOfRun.put(slowLost ? fast : slow, first.name());
    }

    private static boolean refused(Writer<Numbered> run) {
        if (run.thrown().filter(IllegalArgumentException.class::isInstance).isPresent()) {
            return true;
        }
        run.result();
        return false;
    }

    private Writer<Numbered> start(Batch batch) {
        return start(batch.name(), batch.rows().size(), spark -> batch.in(spark, schema));
    }

    private Writer<Numbered> start(String batch, int rows, Function<SparkSession, Dataset<Row>> source) {
        return race.writer(
                '"' + StringUtils.abbreviateMiddle(batch, "..", 28) + "\" (" + rows + (rows == 1 ? " row)" : " rows)"),
                spark -> collect(answer.get().append(source.apply(spark), batch, sequence)));
    }

    Numbered run(Batch batch) {
        return writer(batch).finish().result();
    }

    void expect(String batch, List<Row> rows) {
        handedIn.put(batch, rows);
    }

    boolean hasRows() {
        return !stored().entries().isEmpty();
    }

    /** Notes what a reader would see now. Those rows must keep their numbers. */
    void peek() {
        seen.addAll(stored().entries());
    }

    /** Call this when every batch has had a run that did not crash. */
    void audit() {
        batchOfRun.keySet().removeIf(Writer::crashed);
        batchOfRun.keySet().forEach(Writer::result);
        Numbered stored = stored();
        List<Row> all = handedIn.values().stream().flatMap(List::stream).toList();
        requireNone(Numbered.surplus(all, stored.rows()), "Every row of every batch is stored. The table lacks");
        requireNone(Numbered.surplus(stored.rows(), all), "A batch is stored once. The table has too many of");
        if (!stored.follow(sequence.start())) {
            throw race.failure("The numbers run from start + 1 with no gap and no repeat.\nexpected: "
                    + (sequence.start() + 1) + ".." + (sequence.start() + all.size()) + "\nactual:   " + stored);
        }
        Set<Numbered.Entry> kept = new HashSet<>(stored.entries());
        requireKept(seen, kept, "The table once had");
        Map<String, Numbered> firstResults = new LinkedHashMap<>();
        batchOfRun.forEach((run, batch) -> {
            List<Row> rows = Objects.requireNonNull(handedIn.get(batch));
            String rule = "A run returns the rows of its batch. " + run.name();
            requireNone(Numbered.surplus(rows, run.result().rows()), rule + " left out");
            requireNone(Numbered.surplus(run.result().rows(), rows), rule + " also returned");
            requireKept(run.result().entries(), kept, run.name() + " returned");
            if (!sequence.orderBy().isEmpty()) {
                requireInOrder(run.result().entries());
            }
            Numbered first = firstResults.computeIfAbsent(batch, unused -> run.result());
            if (!first.equals(run.result())) {
                throw race.failure("Every run of a batch returns the same numbers. " + batch + " got " + first
                        + " and then " + run.result() + ".");
            }
        });
        if (firstResults.values().stream()
                        .flatMap(result -> result.entries().stream())
                        .distinct()
                        .count()
                < firstResults.values().stream()
                        .mapToInt(result -> result.entries().size())
                        .sum()) {
            throw race.failure("A number is given out once. The batches were given " + firstResults + ".");
        }
    }

    private void requireInOrder(List<Numbered.Entry> entries) {
        for (int i = 1; i < entries.size(); i++) {
            if (IN_ORDER.compare(entries.get(i - 1).row(), entries.get(i).row()) > 0) {
                throw race.failure(
                        "Numbers follow the order asked for: here the largest amount first and null last, then the"
                                + " shop \"main\" before others.\n" + entries.get(i - 1) + "\n" + entries.get(i));
            }
        }
    }

    private void requireKept(List<Numbered.Entry> given, Set<Numbered.Entry> kept, String source) {
        requireNone(
                given.stream().filter(entry -> !kept.contains(entry)).toList(),
                "A number never changes once given. " + source + " what the table does not hold now:");
    }

    private void requireNone(List<?> wrong, String problem) {
        if (!wrong.isEmpty()) {
            String first = StringUtils.abbreviate(wrong.get(0).toString(), 160);
            throw race.failure(
                    problem + " " + first + (wrong.size() > 1 ? " and " + (wrong.size() - 1) + " more." : "."));
        }
    }

    private Numbered stored() {
        try {
            return race.look(spark -> DeltaTable.isDeltaTable(spark, sequence.table())
                    ? collect(withNoStrayColumn(spark.read().format("delta").load(sequence.table())))
                    : new Numbered(List.of()));
        } catch (Exception e) {
            throw race.failure("The table holds the rows' columns and tno. Reading them gave " + Blame.explain(e));
        }
    }

    private Dataset<Row> withNoStrayColumn(Dataset<Row> table) {
        List<String> stray = new ArrayList<>(List.of(table.columns()));
        stray.removeAll(List.of(schema.fieldNames()));
        stray.removeIf(name -> name.equals(Sequence.NUMBER) || name.startsWith("_"));
        requireNone(stray, "The columns keep their names, and an added one starts with _. The table has");
        return table;
    }

    private Numbered collect(Dataset<Row> numbered) {
        return Numbered.collect(numbered, schema.fieldNames());
    }
}
