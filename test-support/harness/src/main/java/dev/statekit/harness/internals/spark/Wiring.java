package dev.statekit.harness.internals.spark;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.catalyst.analysis.UnsupportedOperationChecker;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.AppendColumns;
import org.apache.spark.sql.catalyst.plans.logical.Deduplicate;
import org.apache.spark.sql.catalyst.plans.logical.DeduplicateWithinWatermark;
import org.apache.spark.sql.catalyst.plans.logical.Distinct;
import org.apache.spark.sql.catalyst.plans.logical.EventTimeWatermark;
import org.apache.spark.sql.catalyst.plans.logical.FlatMapGroupsWithState;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.TransformWithState;
import org.apache.spark.sql.streaming.OutputMode;
import scala.jdk.javaapi.CollectionConverters;

/** What a streaming query's analysed plan tells about it. */
public record Wiring(LogicalPlan plan) {

    public static Wiring of(Dataset<?> rows) {
        return new Wiring(rows.queryExecution().analyzed());
    }

    /** The delay of each {@code withWatermark}. */
    public List<Duration> latenesses() {
        return all(EventTimeWatermark.class)
                .map(node -> Duration.ofMillis(EventTimeWatermark.getDelayMs(node.delay())))
                .toList();
    }

    /** Whether the events reach one state function as they came, with nothing but a watermark on the way. */
    public boolean onlyGroupsItsInput() {
        List<LogicalPlan> stateful = nodes(plan).filter(Wiring::isStateful).toList();
        return stateful.size() == 1
                && stateful.get(0).children().head() instanceof AppendColumns keyed
                && nodes(keyed.child())
                        .allMatch(node -> node instanceof EventTimeWatermark
                                || node.children().isEmpty());
    }

    public boolean needsRocksDb() {
        return all(TransformWithState.class).findAny().isPresent();
    }

    /** The mode that a state function was given, or else the first that Spark accepts: Append, Update, Complete. */
    public OutputMode outputMode() {
        List<OutputMode> modes = Stream.of(
                        all(FlatMapGroupsWithState.class).map(FlatMapGroupsWithState::outputMode),
                        all(TransformWithState.class).map(TransformWithState::outputMode),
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

    <T> Stream<T> all(Class<T> type) {
        return nodes(plan).filter(type::isInstance).map(type::cast);
    }

    static Stream<LogicalPlan> nodes(LogicalPlan plan) {
        return Stream.concat(Stream.of(plan), children(plan).stream().flatMap(Wiring::nodes));
    }

    static List<LogicalPlan> children(LogicalPlan plan) {
        return CollectionConverters.asJava(plan.children());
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
