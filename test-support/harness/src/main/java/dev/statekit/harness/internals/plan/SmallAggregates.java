package dev.statekit.harness.internals.plan;

import java.util.Map;
import org.apache.spark.sql.execution.RDDScanExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.aggregate.HashAggregateExec;
import org.apache.spark.sql.execution.aggregate.ObjectHashAggregateExec;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec;
import org.apache.spark.sql.execution.streaming.operators.stateful.StateStoreRestoreExec;

/** Spark plans an aggregate for millions of rows on many partitions. For a few rows on one, setting that up is most of it. */
final class SmallAggregates {
    private SmallAggregates() {}

    static SparkPlan in(SparkPlan plan) {
        // A table's own plan runs on real Spark, and is left as it is.
        if (!plan.exists(RDDScanExec.class::isInstance)) {
            return plan;
        }
        SparkPlan node = plan.mapChildren(SmallAggregates::in);
        // This merges what several partitions have summed, and one partition has summed each group just once.
        if (node instanceof StateStoreRestoreExec restore
                && restore.child() instanceof BaseAggregateExec merge
                && merge.child() instanceof ShuffleExchangeExec shuffle
                && shuffle.child() instanceof BaseAggregateExec
                && shuffle.output().equals(merge.output())) {
            return Trees.with(restore, Map.of("child", shuffle));
        }
        // Spark's other hash aggregate gives the same rows, and clears no quarter of a megabyte first.
        return node instanceof HashAggregateExec hash
                ? new ObjectHashAggregateExec(
                        hash.requiredChildDistributionExpressions(),
                        hash.isStreaming(),
                        hash.numShufflePartitions(),
                        hash.groupingExpressions(),
                        hash.aggregateExpressions(),
                        hash.aggregateAttributes(),
                        hash.initialInputBufferOffset(),
                        hash.resultExpressions(),
                        hash.child())
                : node;
    }
}
