package dev.statekit.harness.internals.plan;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.catalyst.analysis.UnsupportedOperationChecker;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Nondeterministic;
import org.apache.spark.sql.catalyst.expressions.PreciseTimestampConversion;
import org.apache.spark.sql.catalyst.expressions.Remainder;
import org.apache.spark.sql.catalyst.expressions.Subtract;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.AppendColumns;
import org.apache.spark.sql.catalyst.plans.logical.Deduplicate;
import org.apache.spark.sql.catalyst.plans.logical.DeduplicateWithinWatermark;
import org.apache.spark.sql.catalyst.plans.logical.Distinct;
import org.apache.spark.sql.catalyst.plans.logical.EventTimeWatermark;
import org.apache.spark.sql.catalyst.plans.logical.FlatMapGroupsWithState;
import org.apache.spark.sql.catalyst.plans.logical.GlobalLimit;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.TransformWithState;
import org.apache.spark.sql.catalyst.streaming.StreamingRelationV2;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.streaming.runtime.WatermarkPropagator;
import org.apache.spark.sql.execution.streaming.runtime.WatermarkTracker;
import org.apache.spark.sql.streaming.GroupStateTimeout;
import org.apache.spark.sql.streaming.OutputMode;
import org.apache.spark.sql.streaming.TimeMode;
import org.apache.spark.sql.types.CalendarIntervalType;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.unsafe.types.CalendarInterval;

/** What a streaming query's analysed plan tells about it. */
public record Wiring(LogicalPlan plan) {

    public static Wiring of(Dataset<?> rows) {
        return new Wiring(rows.queryExecution().analyzed());
    }

    /** A window's edges are at the offset plus each multiple of the slide, in milliseconds. */
    public record Edges(long slide, long offset) {}

    /** The delay of each {@code withWatermark}. */
    public List<Duration> latenesses() {
        return Trees.all(plan, EventTimeWatermark.class)
                .map(node -> Duration.ofMillis(EventTimeWatermark.getDelayMs(node.delay())))
                .toList();
    }

    /** Each {@code withWatermark} by the name of the input that it is on, such as {@code Payment.at}. */
    public Map<UUID, String> watermarkNames(Function<LogicalPlan, String> nameOfLeaf) {
        Map<UUID, String> names = new LinkedHashMap<>();
        Trees.all(plan, EventTimeWatermark.class)
                .forEach(node -> names.putIfAbsent(
                        node.nodeId(),
                        Trees.nodes((LogicalPlan) node)
                                        .filter(each -> each.isStreaming()
                                                && each.children().isEmpty())
                                        .map(nameOfLeaf)
                                        .distinct()
                                        .collect(Collectors.joining("+"))
                                + "." + node.eventTime().name()));
        Set<String> taken = new HashSet<>();
        names.replaceAll((id, name) -> taken.add(name) ? name : name + " " + (taken.size() + 1));
        return names;
    }

    /** Where each named watermark stands by itself, or 0. With only one there is nothing to tell. */
    public static Map<String, Long> watermarks(Map<UUID, String> names, WatermarkTracker tracker) {
        if (names.size() < 2) {
            return Map.of();
        }
        var known = tracker.watermarkMap();
        Map<String, Long> watermarks = new LinkedHashMap<>();
        names.forEach((id, name) -> watermarks.put(
                name, known.apply(id).isEmpty() ? 0 : (Long) known.apply(id).get()));
        return watermarks;
    }

    /** Raises the watermark of the batch after this one. */
    public static void raise(
            WatermarkTracker tracker, WatermarkPropagator propagator, SparkPlan plan, long batch, long was, long to) {
        tracker.setWatermark(Math.max(to, tracker.currentWatermark()));
        // To decide on an idle batch, Spark has already worked out the next watermarks, and would not take others.
        propagator.purge(batch + 1);
        propagator.propagate(batch, plan, was);
    }

    /** Which of these streams a leaf of a real query's plan reads. */
    public static int inputOf(LogicalPlan leaf, List<Dataset<?>> streams) {
        return Math.max(
                0,
                streams.stream()
                        .map(stream -> sourceOf(of(stream).plan))
                        .toList()
                        .indexOf(sourceOf(leaf)));
    }

    private static Object sourceOf(LogicalPlan leaf) {
        return leaf instanceof StreamingRelationV2 relation ? relation.table() : leaf;
    }

    /** The one streaming operator that Spark refuses in a batch, though it has a plain meaning there. */
    public static LogicalPlan withBatchMeaning(LogicalPlan node) {
        return node instanceof DeduplicateWithinWatermark once ? new Deduplicate(once.keys(), once.child()) : node;
    }

    /** The lengths of windows, the gaps of sessions, and every other interval that the query names. */
    public List<Duration> spans() {
        Stream<Duration> intervals = expressions()
                .filter(each -> each.foldable()
                        && (each.dataType() instanceof DayTimeIntervalType
                                || each.dataType() instanceof CalendarIntervalType))
                .map(each -> each.eval(null))
                .filter(Objects::nonNull)
                .map(value -> value instanceof CalendarInterval span
                        ? Duration.ofDays(span.months * 31L + span.days).plus(span.microseconds, ChronoUnit.MICROS)
                        : Duration.of((Long) value, ChronoUnit.MICROS));
        Stream<Duration> windows = expressions()
                .filter(PreciseTimestampConversion.class::isInstance)
                .flatMap(each -> Trees.all(each, Literal.class))
                .filter(literal -> literal.dataType() instanceof LongType && literal.value() != null)
                .map(literal -> Duration.of((Long) literal.value(), ChronoUnit.MICROS));
        return Stream.concat(intervals, windows)
                .map(Duration::abs)
                .filter(span -> span.toMillis() > 0)
                .distinct()
                .toList();
    }

    /** By now Spark has turned {@code window} into arithmetic on {@code (time - offset) % slide}. */
    public List<Edges> windowEdges() {
        List<Edges> edges = new ArrayList<>();
        expressions().forEach(each -> {
            if (each instanceof Remainder remainder
                    && remainder.left() instanceof Subtract shifted
                    && shifted.left() instanceof PreciseTimestampConversion
                    && shifted.right() instanceof Literal offset
                    && remainder.right() instanceof Literal slide) {
                edges.add(new Edges(Math.max(1, (Long) slide.value() / 1000), (Long) offset.value() / 1000));
            }
        });
        return edges.stream().distinct().toList();
    }

    public boolean followsTheClock() {
        return Trees.all(plan, FlatMapGroupsWithState.class)
                        .anyMatch(node -> node.timeout().equals(GroupStateTimeout.ProcessingTimeTimeout()))
                || Trees.all(plan, TransformWithState.class)
                        .anyMatch(node -> node.timeMode().equals(TimeMode.ProcessingTime()));
    }

    /** Whether the events reach one state function as they came, with nothing but a watermark on the way. */
    public boolean onlyGroupsItsInput() {
        List<LogicalPlan> stateful =
                Trees.nodes(plan).filter(Wiring::isStateful).toList();
        return stateful.size() == 1
                && stateful.get(0).children().head() instanceof AppendColumns keyed
                && Trees.nodes(keyed.child())
                        .allMatch(node -> node instanceof EventTimeWatermark
                                || node.children().isEmpty());
    }

    public boolean aggregates() {
        return Trees.all(plan, Aggregate.class).anyMatch(LogicalPlan::isStreaming);
    }

    public boolean needsRocksDb() {
        return Trees.all(plan, TransformWithState.class).findAny().isPresent();
    }

    /** The mode that a state function was given, or else the first that Spark accepts: Append, Update, Complete. */
    public OutputMode outputMode() {
        List<OutputMode> modes = Stream.of(
                        Trees.all(plan, FlatMapGroupsWithState.class).map(FlatMapGroupsWithState::outputMode),
                        Trees.all(plan, TransformWithState.class).map(TransformWithState::outputMode),
                        Stream.of(OutputMode.Append(), OutputMode.Update(), OutputMode.Complete()))
                .flatMap(each -> each)
                .toList();
        return modes.stream().filter(this::accepts).findFirst().orElse(modes.get(0));
    }

    private boolean accepts(OutputMode mode) {
        try {
            UnsupportedOperationChecker.checkForStreaming(plan, mode);
            return true;
        } catch (Exception refusedInThisMode) {
            return false;
        }
    }

    /** What keeps the query from meaning the same as a batch, if anything does. */
    public Optional<String> withoutBatchMeaning(OutputMode mode) {
        Stream<String> operators = Trees.nodes(plan)
                .filter(LogicalPlan::isStreaming)
                .map(node -> node instanceof FlatMapGroupsWithState || node instanceof TransformWithState
                        ? "a state function, which a batch calls only once"
                        : node instanceof GlobalLimit && !mode.equals(OutputMode.Complete())
                                ? "a limit, which keeps whichever rows come first"
                                : "");
        Stream<String> values = expressions()
                .map(each -> Pipeline.isNow(each) || each instanceof Nondeterministic
                        ? each.prettyName() + "(), which is new in each batch"
                        : "");
        return Stream.concat(operators, values).filter(name -> !name.isEmpty()).findFirst();
    }

    private Stream<Expression> expressions() {
        return Trees.nodes(plan).filter(LogicalPlan::isStreaming).flatMap(Trees::expressions);
    }

    static boolean isStateful(LogicalPlan node) {
        return node instanceof Join join
                ? join.left().isStreaming() && join.right().isStreaming()
                : node.isStreaming()
                        && (node instanceof Aggregate
                                || node instanceof Deduplicate
                                || node instanceof DeduplicateWithinWatermark
                                || node instanceof Distinct
                                || node instanceof FlatMapGroupsWithState
                                || node instanceof TransformWithState);
    }
}
