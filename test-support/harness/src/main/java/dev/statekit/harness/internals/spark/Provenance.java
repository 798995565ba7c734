package dev.statekit.harness.internals.spark;

import dev.statekit.harness.internals.refusal.Refusal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.EventTimeWatermark;
import org.apache.spark.sql.catalyst.plans.logical.FlatMapGroupsWithState;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.RepartitionOperation;
import org.apache.spark.sql.catalyst.plans.logical.TransformWithState;
import org.apache.spark.sql.classic.Dataset$;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.LogicalRDD$;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec;
import org.apache.spark.sql.streaming.GroupStateTimeout;
import org.apache.spark.sql.streaming.TimeMode;
import org.apache.spark.sql.types.StructType;
import scala.Option;
import scala.Tuple2;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Finds out which events a query drops as late. Spark only counts them, after filters and partial sums. So the part of
 * the plan before each first stateful operator runs again, an event at a time, and shows the times that it judges.
 */
public final class Provenance {
    /** Rows are pulled through such a plan one by one, so each that comes out is from the latest that went in. */
    private static final ThreadLocal<Integer> LATEST = ThreadLocal.withInitial(() -> 0);

    private Provenance() {}

    /** For each row, the first watermark in microseconds at which it is late; the largest long if it never is. */
    public static long[] lateFrom(Dataset<?> query, List<InternalRow> rows) {
        SparkSession spark = (SparkSession) query.sparkSession().newSession();
        CollectionConverters.asJava(query.sparkSession().conf().getAll()).forEach((key, value) -> {
            if (spark.conf().isModifiable(key)) {
                spark.conf().set(key, value);
            }
        });
        spark.conf().set("spark.sql.adaptive.enabled", false);
        spark.conf().set("spark.sql.autoBroadcastJoinThreshold", Long.MAX_VALUE);
        List<Tuple2<Integer, InternalRow>> numbered = IntStream.range(0, rows.size())
                .mapToObj(i -> new Tuple2<>(i, rows.get(i)))
                .toList();
        RDD<InternalRow> source = new JavaSparkContext(spark.sparkContext())
                .parallelize(numbered, 1)
                .map(each -> {
                    LATEST.set(each._1());
                    return each._2();
                })
                .rdd();
        Map<Integer, Long> latest = new HashMap<>();
        for (LogicalPlan operator : Wiring.nodes(Wiring.of(query).plan()).toList()) {
            for (LogicalPlan side : Wiring.isStateful(operator) ? Wiring.children(operator) : List.<LogicalPlan>of()) {
                if (side.isStreaming() && Wiring.nodes(side).noneMatch(Wiring::isStateful)) {
                    times(spark, asBatch(side, source, spark), timeColumn(operator, side))
                            .forEach(each -> latest.merge(each._1(), each._2(), Math::max));
                }
            }
        }
        return IntStream.range(0, rows.size())
                .mapToLong(i -> latest.getOrDefault(i, Long.MAX_VALUE))
                .toArray();
    }

    /** The column by which the operator drops rows, or -1 if it drops none. */
    private static int timeColumn(LogicalPlan operator, LogicalPlan side) {
        if ((operator instanceof FlatMapGroupsWithState groups
                        && !groups.timeout().equals(GroupStateTimeout.EventTimeTimeout()))
                || (operator instanceof TransformWithState transform
                        && !transform.timeMode().equals(TimeMode.EventTime()))) {
            return -1;
        }
        List<Attribute> columns = CollectionConverters.asJava(side.output());
        return IntStream.range(0, columns.size())
                .filter(i -> columns.get(i).metadata().contains(EventTimeWatermark.delayKey()))
                .filter(i -> !(operator instanceof Aggregate groups)
                        || groups.groupingExpressions().exists(columns.get(i)::semanticEquals))
                .findFirst()
                .orElse(-1);
    }

    private static List<Tuple2<Integer, Long>> times(SparkSession spark, LogicalPlan plan, int column) {
        QueryExecution execution = Dataset$.MODULE$.ofRows(spark, plan).queryExecution();
        if (execution.executedPlan().exists(ShuffleExchangeExec.class::isInstance)) {
            throw new Refusal(
                    "The harness cannot tell which events were late: the wiring shuffles them before its first"
                            + " stateful operator.");
        }
        boolean isWindow = column >= 0 && plan.output().apply(column).dataType() instanceof StructType;
        return execution
                .toRdd()
                .toJavaRDD()
                .map(row -> new Tuple2<>(
                        LATEST.get(),
                        column < 0 || row.isNullAt(column)
                                ? Long.MAX_VALUE
                                : isWindow ? row.getStruct(column, 2).getLong(1) : row.getLong(column)))
                .collect();
    }

    private static LogicalPlan asBatch(LogicalPlan node, RDD<InternalRow> source, SparkSession spark) {
        if (!node.isStreaming()) {
            return node;
        }
        if (node.children().isEmpty()) {
            LogicalRDD$ table = LogicalRDD$.MODULE$;
            return table.apply(
                    node.output(),
                    source,
                    table.apply$default$3(),
                    table.apply$default$4(),
                    false,
                    Option.empty(),
                    spark,
                    Option.empty(),
                    Option.empty());
        }
        return node instanceof EventTimeWatermark || node instanceof RepartitionOperation
                ? asBatch(node.children().head(), source, spark)
                : node.mapChildren(child -> asBatch(child, source, spark));
    }
}
