package dev.statekit.harness.internals.plan;

import dev.statekit.harness.scenario.Scenario;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.CurrentBatchTimestamp;
import org.apache.spark.sql.catalyst.expressions.CurrentDate;
import org.apache.spark.sql.catalyst.expressions.CurrentTimestampLike;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ExpressionWithRandomSeed;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.LocalTimestamp;
import org.apache.spark.sql.catalyst.expressions.TimeZoneAwareExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.RDDScanExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.UnionExec;
import org.apache.spark.sql.execution.streaming.operators.stateful.EventTimeWatermarkExec;
import org.apache.spark.sql.execution.streaming.operators.stateful.StateStoreRestoreExec;
import org.apache.spark.sql.execution.streaming.operators.stateful.StatefulOperator;
import org.apache.spark.sql.execution.streaming.operators.stateful.UpdateEventTimeColumnExec;
import org.apache.spark.sql.execution.streaming.operators.stateful.flatmapgroupswithstate.FlatMapGroupsWithStateExec;
import org.apache.spark.sql.execution.streaming.operators.stateful.transformwithstate.TransformWithStateExec;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DatetimeType;
import scala.Option;

/** A physical plan, ready to run batch after batch in the calling thread. One thread uses it at a time. */
public final class Pipeline {
    /** A time that no query names, which stands for the batch's own until the batch is known. */
    private static final long SOME_TIME = 222_222_222_222_222L;

    public final SparkPlan plan;
    final Set<Class<?>> usersClasses = new LinkedHashSet<>();
    final List<EventTimeWatermarkExec> watermarks = new ArrayList<>();
    private final Inputs inputs;
    private final Stage top;
    private final boolean anyIsDrawnAnew;
    private final Tasks tasks = new Tasks();

    /** Call it within {@link Inputs#within}. */
    public Pipeline(SparkPlan plan, Inputs inputs) {
        this.plan = plan;
        this.inputs = inputs;
        anyIsDrawnAnew = Trees.nodes(plan).anyMatch(Pipeline::isDrawnAnew);
        top = new Stage(SmallAggregates.in(plan), this);
        tasks.properties.setProperty("sql.streaming.queryId", new UUID(0, 0).toString());
    }

    /** What a batch adds to the operators that a streaming query has and a batch query has not. */
    public interface Batch {
        Batch NONE = new Batch() {};

        default long id() {
            return 0;
        }

        default long clock() {
            return Scenario.START.toEpochMilli();
        }

        /** Gives the stateful operators of a stage their watermarks. */
        default SparkPlan prepare(SparkPlan stage) {
            return stage;
        }

        default void ran(SparkPlan stage) {}
    }

    /** Keeps Spark from taking the batch's time for a constant, as its own batch loop does. */
    public static LogicalPlan withBatchTimes(LogicalPlan plan) {
        return plan.mapChildren(Pipeline::withBatchTimes)
                .mapExpressions(expression -> Trees.changed(
                        expression,
                        each -> isNow(each)
                                ? new CurrentBatchTimestamp(
                                        SOME_TIME,
                                        each.dataType(),
                                        each instanceof TimeZoneAwareExpression zoned
                                                ? zoned.timeZoneId()
                                                : Option.apply("UTC"))
                                : each));
    }

    static boolean isNow(Expression expression) {
        return expression instanceof CurrentTimestampLike
                || expression instanceof CurrentDate
                || expression instanceof LocalTimestamp;
    }

    /** A plan that holds just the watermark operators that run, for Spark's tracker to read their times from. */
    public SparkPlan watermarkNodes() {
        return new UnionExec(Trees.<SparkPlan>seq(List.copyOf(watermarks)));
    }

    public void forgetEventTimes() {
        watermarks.forEach(node -> node.eventTimeStats().reset());
    }

    public Set<Class<?>> usersClasses() {
        return usersClasses;
    }

    /** The rows of each input in, and the plan's rows out. Call it within {@link Inputs#within}. */
    public List<InternalRow> run(List<List<InternalRow>> rows, Batch batch) {
        tasks.properties.setProperty("streaming.sql.batchId", Long.toString(batch.id()));
        return top.run(new Run(rows, batch));
    }

    int sourceOf(SparkPlan node) {
        return node instanceof RDDScanExec scan ? inputs.indexOf(scan.rdd()) : -1;
    }

    static boolean changesWithTheBatch(SparkPlan node) {
        return (node instanceof StatefulOperator && !(node instanceof StateStoreRestoreExec)) || isDrawnAnew(node);
    }

    private static boolean isDrawnAnew(SparkPlan node) {
        return Trees.expressions(node).anyMatch(each -> each instanceof ExpressionWithRandomSeed || isSomeTime(each));
    }

    /** In any time zone. */
    private static boolean isSomeTime(Expression expression) {
        if (!(expression instanceof Literal literal && literal.value() instanceof Number number)) {
            return false;
        }
        long day = Duration.ofDays(1).toMillis();
        long millis = literal.dataType() instanceof DateType ? number.longValue() * day : number.longValue() / 1000;
        return literal.dataType() instanceof DatetimeType && Math.abs(millis - SOME_TIME) < 2 * day;
    }

    /** One batch on its way through the stages. */
    final class Run {
        private final List<List<InternalRow>> rows;
        private final Batch batch;
        private final SplittableRandom order;

        private Run(List<List<InternalRow>> rows, Batch batch) {
            this.rows = rows;
            this.batch = batch;
            order = new SplittableRandom(batch.id());
        }

        List<InternalRow> input(int index) {
            return shuffled(new ArrayList<>(rows.get(index)));
        }

        /** Spark promises no order. The one here depends on the batch alone, so a failure repeats. */
        List<InternalRow> shuffled(List<InternalRow> some) {
            if (some.size() > 1) {
                Collections.shuffle(some, new Random(order.nextLong()));
            }
            return some;
        }

        SparkPlan renew(SparkPlan node) {
            SparkPlan timed = node instanceof FlatMapGroupsWithStateExec || node instanceof TransformWithStateExec
                    ? Trees.with(
                            node,
                            batch.id() == 0
                                    ? Map.of("batchTimestampMs", Option.apply(batch.clock()))
                                    : Map.of("batchTimestampMs", Option.apply(batch.clock()), "hasInitialState", false))
                    : node instanceof UpdateEventTimeColumnExec
                            ? Trees.with(node, Map.of("eventTimeWatermarkForLateEvents", Option.empty()))
                            : node;
            return anyIsDrawnAnew ? timed.mapExpressions(expression -> Trees.changed(expression, this::drawn)) : timed;
        }

        private Expression drawn(Expression expression) {
            if (expression instanceof ExpressionWithRandomSeed random) {
                return random.withNewSeed(ThreadLocalRandom.current().nextLong());
            }
            return isSomeTime(expression)
                    ? new CurrentBatchTimestamp(
                                    batch.clock(),
                                    expression.dataType(),
                                    Option.apply(SQLConf.get().sessionLocalTimeZone()))
                            .toLiteral()
                    : expression;
        }

        SparkPlan prepare(SparkPlan stage) {
            return batch.prepare(stage);
        }

        List<InternalRow> collect(SparkPlan stage, RDD<InternalRow> rdd) {
            List<InternalRow> given = tasks.collect(rdd);
            batch.ran(stage);
            return given;
        }
    }
}
