package dev.statekit.specs.gaplesssequence;

import dev.statekit.delta.Race;
import dev.statekit.delta.Writer;
import dev.statekit.harness.report.Blame;
import dev.statekit.specs.sequence.Numbered;
import dev.statekit.specs.sequence.Sequence;
import dev.statekit.specs.sequence.Sequencer;
import io.delta.tables.DeltaTable;
import java.util.ArrayList;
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

/** The model of lesson 11: what was handed in and what was given out, to be held against the table. */
final class Books {
    private final Race race;
    private final Supplier<Sequencer> answer;
    private final Sequence sequence;
    private final Map<String, List<Row>> handedIn = new LinkedHashMap<>();
    private final Map<Writer<Numbered>, String> batchOfRun = new LinkedHashMap<>();
    private final List<Numbered.Entry> seen = new ArrayList<>();

    Books(Race race, Supplier<Sequencer> answer, long start, Column... orderBy) {
        this.race = race;
        this.answer = answer;
        this.sequence = new Sequence(race.path("sales"), start, List.of(orderBy));
    }

    Sequence sequence() {
        return sequence;
    }

    /** A run that has not started, whose batch must be in the table in the end. */
    Writer<Numbered> writer(Batch batch) {
        return writer(batch.name(), batch.rows(), batch::in);
    }

    Writer<Numbered> writer(String batch, List<Row> rows, Function<SparkSession, Dataset<Row>> source) {
        expect(batch, rows);
        Writer<Numbered> writer = race.writer(
                batch + " (" + rows.size() + (rows.size() == 1 ? " row)" : " rows)"),
                spark -> collect(answer.get().append(source.apply(spark), batch, sequence)));
        batchOfRun.put(writer, batch);
        return writer;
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

    private void requireKept(List<Numbered.Entry> given, Set<Numbered.Entry> kept, String source) {
        requireNone(
                given.stream().filter(entry -> !kept.contains(entry)).toList(),
                "A number never changes once given. " + source + " what the table does not hold now:");
    }

    private void requireNone(List<?> wrong, String problem) {
        if (!wrong.isEmpty()) {
            String first = StringUtils.abbreviate(wrong.get(0).toString(), 80);
            throw race.failure(
                    problem + " " + first + (wrong.size() > 1 ? " and " + (wrong.size() - 1) + " more." : "."));
        }
    }

    private Numbered stored() {
        try {
            return race.look(spark -> DeltaTable.isDeltaTable(spark, sequence.table())
                    ? collect(spark.read().format("delta").load(sequence.table()))
                    : new Numbered(List.of()));
        } catch (Exception e) {
            throw race.failure("The table holds the rows' columns and tno. Reading them gave " + Blame.explain(e));
        }
    }

    private static Numbered collect(Dataset<Row> numbered) {
        return Numbered.collect(numbered, Batch.SCHEMA.fieldNames());
    }
}
