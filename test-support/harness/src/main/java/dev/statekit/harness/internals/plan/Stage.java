package dev.statekit.harness.internals.plan;

import dev.statekit.harness.internals.context.InlineContext;
import dev.statekit.harness.internals.value.Fields;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.AppendColumnsExec;
import org.apache.spark.sql.execution.CoalesceExec;
import org.apache.spark.sql.execution.DeserializeToObjectExec;
import org.apache.spark.sql.execution.ExpandExec;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.GenerateExec;
import org.apache.spark.sql.execution.MapElementsExec;
import org.apache.spark.sql.execution.PlanLater;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SerializeFromObjectExec;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.UnionExec;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.exchange.BroadcastExchangeExec;
import org.apache.spark.sql.execution.exchange.Exchange;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec;
import org.apache.spark.sql.execution.streaming.operators.stateful.EventTimeWatermarkExec;
import org.apache.spark.sql.execution.streaming.operators.stateful.SessionWindowStateStoreRestoreExec;
import org.apache.spark.sql.execution.streaming.operators.stateful.SessionWindowStateStoreSaveExec;
import org.apache.spark.sql.execution.streaming.operators.stateful.StateStoreRestoreExec;
import org.apache.spark.sql.execution.streaming.operators.stateful.StateStoreSaveExec;
import org.apache.spark.sql.execution.streaming.operators.stateful.StatefulOperator;
import org.apache.spark.sql.execution.streaming.operators.stateful.UpdateEventTimeColumnExec;
import org.apache.spark.sql.types.ObjectType;
import org.jspecify.annotations.Nullable;

/**
 * One operator of a physical plan, fed from the stages below it. Most are the same in every batch, so their RDD is built
 * once; and most give nothing for nothing, so they do not run in a batch that has no rows for them.
 */
final class Stage {
    /** As typed operators are fused with those that serialize their objects, a stage is a small tree. */
    private final SparkPlan plan;

    private final List<Stage> inputs = new ArrayList<>();
    private final List<Slot> slots = new ArrayList<>();
    private final IdentityHashMap<SparkPlan, Shipped> shipped = new IdentityHashMap<>();
    private final Pipeline pipeline;
    private final int source;
    private final boolean streaming;
    private final boolean varies;
    private final boolean idleWithoutRows;
    private final @Nullable Field stateManager;
    private @Nullable RDD<InternalRow> rdd;
    private @Nullable List<InternalRow> staticRows;

    Stage(SparkPlan node, Pipeline pipeline) {
        this.pipeline = pipeline;
        source = pipeline.sourceOf(node);
        streaming = Trees.nodes(node).anyMatch(each -> pipeline.sourceOf(each) >= 0);
        boolean runs = source < 0 && (streaming || node instanceof BroadcastExchangeExec);
        plan = runs ? cut(node) : node;
        varies = runs
                && (IntStream.range(0, slots.size())
                                .anyMatch(i -> slots.get(i).isBroadcastStream(inputs.get(i).streaming))
                        || shipped.values().stream().anyMatch(Shipped::needsCopies)
                        || Trees.nodes(plan).anyMatch(Pipeline::changesWithTheBatch));
        stateManager = plan instanceof StateStoreSaveExec
                        || plan instanceof SessionWindowStateStoreSaveExec
                        || plan instanceof SessionWindowStateStoreRestoreExec
                ? Fields.content(plan.getClass()).stream()
                        .filter(field -> field.getName().endsWith("stateManager"))
                        .findFirst()
                        .orElse(null)
                : null;
        idleWithoutRows = Trees.nodes(plan).allMatch(Stage::givesNothingForNothing);
    }

    private SparkPlan cut(SparkPlan node) {
        SparkPlan cut = node.mapChildren(child -> {
            // An object may be used again for the next row, so it cannot wait in a list.
            if (node instanceof UpdateEventTimeColumnExec
                    || child.output().exists(column -> column.dataType() instanceof ObjectType)) {
                return cut(child);
            }
            inputs.add(new Stage(child, pipeline));
            slots.add(new Slot(child));
            return slots.get(slots.size() - 1);
        });
        if (cut instanceof EventTimeWatermarkExec watermark) {
            pipeline.watermarks.add(watermark);
        }
        shipped.put(cut, new Shipped(cut));
        pipeline.usersClasses.addAll(Objects.requireNonNull(shipped.get(cut)).usersClasses);
        return cut;
    }

    private static boolean givesNothingForNothing(SparkPlan node) {
        if (node instanceof BaseAggregateExec aggregate) {
            return aggregate.groupingExpressions().nonEmpty();
        }
        if (node instanceof StateStoreRestoreExec restore) {
            return restore.keyExpressions().nonEmpty();
        }
        return node instanceof Slot
                || node instanceof ProjectExec
                || node instanceof FilterExec
                || node instanceof SortExec
                || node instanceof ExpandExec
                || node instanceof GenerateExec
                || node instanceof EventTimeWatermarkExec
                || node instanceof SessionWindowStateStoreRestoreExec
                || node instanceof AppendColumnsExec
                || node instanceof MapElementsExec
                || node instanceof SerializeFromObjectExec
                || node instanceof DeserializeToObjectExec;
    }

    List<InternalRow> run(Pipeline.Run run) {
        if (source >= 0) {
            return run.input(source);
        }
        if (!streaming && inputs.isEmpty()) {
            if (staticRows == null) {
                // A state function with no initial state has a placeholder for it.
                staticRows = plan instanceof PlanLater ? List.of() : List.of(plan.executeCollect());
            }
            return staticRows;
        }
        if (plan instanceof Exchange || plan instanceof CoalesceExec || plan instanceof UnionExec) {
            List<InternalRow> rows = new ArrayList<>();
            inputs.forEach(input -> rows.addAll(input.run(run)));
            return plan instanceof ShuffleExchangeExec && streaming ? run.shuffled(rows) : rows;
        }
        boolean empty = true;
        for (int i = 0; i < slots.size(); i++) {
            List<InternalRow> rows = inputs.get(i).run(run);
            slots.get(i).fill(rows);
            if (inputs.get(i).streaming) {
                slots.get(i).forgetTable();
            }
            empty &= rows.isEmpty();
        }
        if (empty && idleWithoutRows) {
            return List.of();
        }
        return InlineContext.inThisThread(() -> {
            SparkPlan live = varies ? run.prepare(renewed(plan, run)) : plan;
            if (varies || rdd == null) {
                keepProjections(live);
                rdd = live.execute();
            }
            return run.collect(live, rdd);
        });
    }

    /** An aggregate's state manager holds no state, but code that Spark would generate again for each copy. */
    private void keepProjections(SparkPlan live) {
        if (stateManager != null) {
            Fields.write(stateManager, live, Fields.read(stateManager, plan));
        }
    }

    @SuppressWarnings("ReferenceEquality") // Whether it is the very node.
    private SparkPlan renewed(SparkPlan node, Pipeline.Run run) {
        Shipped code = shipped.get(node);
        if (code == null) {
            return node;
        }
        SparkPlan renewed = run.renew(code.fresh(node.mapChildren(child -> renewed(child, run))));
        // An operator keeps the RDD that it has built, and with it the rows that were broadcast.
        return renewed == node && !(node instanceof StatefulOperator) ? Trees.with(node, Map.of()) : renewed;
    }
}
