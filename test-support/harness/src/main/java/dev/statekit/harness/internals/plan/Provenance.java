package dev.statekit.harness.internals.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.EventTimeWatermark;
import org.apache.spark.sql.catalyst.plans.logical.FlatMapGroupsWithState;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import org.apache.spark.sql.catalyst.plans.logical.TransformWithState;
import org.apache.spark.sql.streaming.GroupStateTimeout;
import org.apache.spark.sql.streaming.TimeMode;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Finds out what a query makes of one event's time. Spark only counts late rows, after filters and partial sums. So the
 * part of the plan before a watermark, or before a first stateful operator, runs on that event alone.
 */
public final class Provenance {
    private final Inputs inputs;
    private final List<Tap> watermarks = new ArrayList<>();
    private final List<Tap> operators = new ArrayList<>();

    public Provenance(Inputs inputs, Wiring wiring) {
        this.inputs = inputs;
        Trees.nodes(wiring.plan()).forEach(node -> {
            for (LogicalPlan side : Trees.list(node.children())) {
                if (side.isStreaming() && Trees.nodes(side).noneMatch(Wiring::isStateful)) {
                    if (node instanceof EventTimeWatermark watermark) {
                        watermarks.add(new Tap(side, watermark.eventTime()::semanticEquals));
                    } else if (Wiring.isStateful(node)) {
                        operators.add(new Tap(side, column -> dropsBy(node, column)));
                    }
                }
            }
        });
    }

    /** The event's time in microseconds, as a watermark sees it. Empty if it reaches none. */
    public OptionalLong timeOf(int input, InternalRow row) {
        return watermarks.stream().flatMapToLong(tap -> tap.times(input, row)).max();
    }

    /** The first watermark, in microseconds, at which every row that the event turns into is dropped. */
    public long lateFrom(int input, InternalRow row) {
        return operators.stream()
                .flatMapToLong(tap -> tap.times(input, row))
                .max()
                .orElse(Long.MAX_VALUE);
    }

    private static boolean dropsBy(LogicalPlan operator, Attribute column) {
        if (operator instanceof FlatMapGroupsWithState groups
                && !groups.timeout().equals(GroupStateTimeout.EventTimeTimeout())) {
            return false;
        }
        if (operator instanceof TransformWithState transform
                && !transform.timeMode().equals(TimeMode.EventTime())) {
            return false;
        }
        return column.metadata().contains(EventTimeWatermark.delayKey())
                && (!(operator instanceof Aggregate groups)
                        || groups.groupingExpressions().exists(column::semanticEquals));
    }

    /** One column of a part of the plan. A window counts by its end, and no time at all as never late. */
    private final class Tap {
        private final LogicalPlan plan;
        private final int column;
        private final boolean isWindow;

        /** If the plan passes an input on as it is, that input. */
        private final int plainInput;

        private @Nullable Pipeline pipeline;

        Tap(LogicalPlan plan, Predicate<Attribute> isTheTime) {
            this.plan = plan;
            column = plan.output().indexWhere(isTheTime::test);
            isWindow = column >= 0 && plan.output().apply(column).dataType() instanceof StructType;
            LogicalPlan below = plan;
            while (below instanceof EventTimeWatermark || below instanceof SubqueryAlias) {
                below = below.children().head();
            }
            plainInput = inputs.indexOfLeaf(below);
        }

        LongStream times(int input, InternalRow event) {
            List<InternalRow> rows = plainInput >= 0
                    ? (plainInput == input ? List.of(event) : List.of())
                    : inputs.within(() -> run(input, event));
            return rows.stream()
                    .mapToLong(row -> column < 0 || row.isNullAt(column)
                            ? Long.MAX_VALUE
                            : isWindow ? row.getStruct(column, 2).getLong(1) : row.getLong(column));
        }

        private List<InternalRow> run(int input, InternalRow event) {
            if (pipeline == null) {
                pipeline = inputs.asBatch(plan, UnaryOperator.identity());
            }
            return pipeline.run(
                    IntStream.range(0, inputs.count())
                            .mapToObj(i -> i == input ? List.of(event) : List.<InternalRow>of())
                            .toList(),
                    Pipeline.Batch.NONE);
        }
    }
}
