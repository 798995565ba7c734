package dev.statekit.harness.internals.picture;

import dev.statekit.harness.internals.picture.Band.Entry;
import dev.statekit.harness.internals.report.Moment;
import dev.statekit.harness.internals.value.Values;
import dev.statekit.harness.scenario.Times;
import dev.statekit.harness.trace.BatchTrace;
import dev.statekit.harness.trace.StateEntry;
import dev.statekit.harness.trace.StateSnapshot;
import dev.statekit.harness.trace.Trace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Picks what a picture shows of a trace: the batches around the failure, and in each the rows nearest to it. */
final class Bands<I, O> {
    private static final int MOST_MOMENTS = 12;
    private static final int AFTER_THE_MARK = 2;
    private static final int MOST_ROWS = 6;
    private static final int MOST_ROWS_IN_A_CROWD = 2;
    private static final int CROWD = 100;
    private static final int WIDEST_KEY = 12;
    private static final int WIDEST_EVENT = 44;
    private static final int WIDEST_STATE = 36;
    private static final int WIDEST_ROW = 52;

    private final Trace<I, O> trace;
    private final Function<? super O, String> wording;
    private final boolean stateValues;
    private final int mostRows;
    private final List<String> wrongRows = new ArrayList<>();
    private final Set<Object> wrongKeys = new HashSet<>();

    Bands(Trace<I, O> trace, Function<? super O, String> wording, boolean stateValues) {
        this.trace = trace;
        this.wording = wording;
        this.stateValues = stateValues;
        mostRows = trace.scenario().events().size() > CROWD ? MOST_ROWS_IN_A_CROWD : MOST_ROWS;
    }

    List<Band> around(@Nullable BatchTrace<?, ?> marked, int crashedStep, List<?> wrong) {
        wrong.stream().limit(MOST_ROWS).forEach(row -> wrongRows.add(Values.show(row)));
        List<Moment<I, O>> moments = Moment.of(trace, marked, crashedStep);
        int end = moments.size();
        for (int i = 0; i < moments.size(); i++) {
            if (moments.get(i) instanceof Moment.Ran<I, O> ran && ran.marked()) {
                end = Math.min(end, Math.max(MOST_MOMENTS, i + 1 + AFTER_THE_MARK));
                ran.batch().output().stream()
                        .filter(this::isWrong)
                        .limit(1)
                        .forEach(row -> wrongKeys.add(
                                orNull(() -> trace.job().definition().keyOfRow(row))));
            }
        }
        int start = Math.max(0, end - MOST_MOMENTS);
        List<Band> bands = new ArrayList<>();
        if (start > 0) {
            bands.add(new Band.Divider(count(start) + " earlier steps not shown", Ink.FAINT));
        }
        moments.subList(start, end).forEach(moment -> bands.add(band(moment, marked == null)));
        if (end < moments.size()) {
            bands.add(new Band.Divider(count(moments.size() - end) + " later steps not shown", Ink.FAINT));
        }
        return bands;
    }

    private Band band(Moment<I, O> moment, boolean wrongAnywhere) {
        if (moment instanceof Moment.Between<I, O> between) {
            return new Band.Divider(between.words(), between.restart() ? Ink.NOTICE : Ink.FAINT);
        }
        if (moment instanceof Moment.Stopped<I, O> stopped) {
            long watermark = nextWatermark();
            return new Band.Batch(
                    head("the next batch", 0, watermark, true),
                    watermark,
                    input(stopped.input(), List.of()),
                    List.of(Entry.of("the query stops", Ink.WRONG)),
                    List.of(),
                    true);
        }
        Moment.Ran<I, O> ran = (Moment.Ran<I, O>) moment;
        BatchTrace<I, O> batch = ran.batch();
        return new Band.Batch(
                head(name(batch), batch.clock(), batch.watermark(), ran.marked()),
                batch.watermark(),
                input(batch.input(), batch.late()),
                output(batch.output(), ran.marked() || wrongAnywhere),
                state(batch.state()),
                ran.marked());
    }

    /** The watermark of a batch that never finished, which is often why it did not. */
    private long nextWatermark() {
        return trace.batches().isEmpty()
                ? 0
                : trace.job()
                        .definition()
                        .eventTime()
                        .map(time -> orNull(() -> time.watermarkAfter(
                                trace.last().watermark(), trace.last().input())))
                        .orElse(0L);
    }

    private static String name(BatchTrace<?, ?> batch) {
        return "batch " + batch.id()
                + switch (batch.kind()) {
                    case DATA -> "";
                    case IDLE -> ", for timeouts";
                    case REPLAY -> " again";
                };
    }

    private List<Entry> head(String name, long clock, long watermark, boolean marked) {
        List<Entry> lines = new ArrayList<>(List.of(Entry.of(name, Ink.PLAIN)));
        if (clock > 0
                && (trace.job().definition().followsTheClock()
                        || trace.job().definition().runsAtIntervals())) {
            lines.add(Entry.of("clock " + Times.show(clock), Ink.FAINT));
        }
        if (watermark > 0) {
            lines.add(Entry.of("watermark " + Times.show(watermark), Ink.WATER));
        }
        if (marked) {
            lines.add(Entry.of("the rule breaks here", Ink.WRONG));
        }
        return lines;
    }

    private List<Entry> input(List<I> events, List<I> late) {
        return some(events, event -> !wrongKeys.isEmpty() && wrongKeys.contains(keyOf(event)), event -> {
            Object key = keyOf(event);
            Long time = trace.job()
                    .definition()
                    .eventTime()
                    .map(column -> orNull(() -> column.millis(event)))
                    .orElse(null);
            boolean dropped = late.contains(event);
            String words = Labels.fit(Values.show(event), WIDEST_EVENT) + (dropped ? " late: dropped" : "");
            return List.of(
                    new Entry(key == null ? null : chip(key), words, dropped ? Ink.NOTICE : Ink.PLAIN, time, dropped));
        });
    }

    private List<Entry> output(List<O> rows, boolean judged) {
        Predicate<O> wrong = row -> judged && isWrong(row);
        return some(rows, wrong, row -> {
            List<Entry> lines = new ArrayList<>();
            for (String line : Labels.wrap(wording.apply(row), WIDEST_ROW, 2)) {
                lines.add(Entry.of((lines.isEmpty() ? "" : "  ") + line, wrong.test(row) ? Ink.WRONG : Ink.PLAIN));
            }
            return lines;
        });
    }

    /** The state function's keys, then each other operator with how much it holds. */
    private List<Entry> state(StateSnapshot state) {
        Map<String, List<StateEntry>> others = new LinkedHashMap<>();
        Map<Object, List<StateEntry>> byKey = new HashMap<>();
        for (StateEntry entry : state.entries()) {
            if (entry.isTheFunctions()) {
                byKey.computeIfAbsent(Values.identity(entry.key()), unused -> new ArrayList<>())
                        .add(entry);
            } else {
                others.computeIfAbsent(entry.operator(), unused -> new ArrayList<>())
                        .add(entry);
            }
        }
        List<Object> keys = byKey.keySet().stream()
                .sorted(Comparator.comparing(Values::show))
                .toList();
        List<Entry> lines = new ArrayList<>();
        if (!keys.isEmpty() || others.isEmpty()) {
            lines.addAll(some(
                    keys,
                    wrongKeys::contains,
                    key -> List.of(new Entry(
                            chip(key),
                            stateValues ? held(byKey.getOrDefault(key, List.of())) : "",
                            Ink.FAINT,
                            null,
                            false))));
        }
        others.forEach((operator, entries) -> {
            lines.add(Entry.of(operator + ": " + count(entries.size()), Ink.PLAIN));
            entries.stream()
                    .limit(stateValues ? MOST_ROWS_IN_A_CROWD : 0)
                    .forEach(entry ->
                            lines.add(Entry.of("  " + Labels.fit(entry.toString(), WIDEST_STATE), Ink.FAINT)));
        });
        return lines;
    }

    private static String held(List<StateEntry> entries) {
        return Labels.fit(
                entries.stream()
                        .limit(MOST_ROWS)
                        .map(entry -> (entry.part() + " " + orNull(() -> Values.show(entry.value()))).strip())
                        .collect(Collectors.joining(", ")),
                WIDEST_STATE);
    }

    /** A few rows in their own order. The favoured ones get the places first. */
    private <T> List<Entry> some(List<T> rows, Predicate<T> favoured, Function<T, List<Entry>> lines) {
        int room = rows.size() > mostRows + 1 ? mostRows : rows.size();
        Set<Integer> chosen = new TreeSet<>();
        for (int i = 0; i < rows.size() && chosen.size() < room; i++) {
            if (favoured.test(rows.get(i))) {
                chosen.add(i);
            }
        }
        for (int i = 0; chosen.size() < room; i++) {
            chosen.add(i);
        }
        List<Entry> entries = new ArrayList<>();
        chosen.forEach(index -> entries.addAll(lines.apply(rows.get(index))));
        if (room < rows.size()) {
            entries.add(Entry.of("and " + count(rows.size() - room) + " more", Ink.FAINT));
        }
        return entries.isEmpty() ? List.of(Entry.of("nothing", Ink.FAINT)) : entries;
    }

    static String count(int amount) {
        return String.format(Locale.ROOT, "%,d", amount);
    }

    /** A rule may report a row without its last fields, such as an ID that it does not judge. */
    private boolean isWrong(O row) {
        String text = wrongRows.isEmpty() ? "" : Values.show(row);
        return wrongRows.stream()
                .anyMatch(wrong -> text.equals(wrong) || text.startsWith(wrong + " ") || text.startsWith(wrong + ","));
    }

    private @Nullable Object keyOf(I event) {
        return orNull(() -> trace.job().definition().keyOf(event));
    }

    private static String chip(Object key) {
        return Labels.fit(Values.show(key), WIDEST_KEY);
    }

    /** Keys and times come from the code under test, whose exception may be the very failure that is being drawn. */
    private static <T> @Nullable T orNull(Supplier<T> usersCode) {
        try {
            return usersCode.get();
        } catch (RuntimeException | AssertionError | StackOverflowError | LinkageError e) {
            return null;
        }
    }
}
