package dev.statekit.harness.internals.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.Partition;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext$;
import org.apache.spark.TaskContextImpl;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.memory.TaskMemoryManager;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.streaming.state.StateStoreThreadLocalTracker;
import scala.Option;
import scala.collection.immutable.Map$;

/** Computes RDDs in the calling thread, inside tasks that no scheduler knows of. */
final class Tasks {
    /** Far above any that the scheduler gives out. */
    private static final AtomicLong IDS = new AtomicLong(1L << 40);

    final Properties properties = new Properties();
    private final long id = IDS.getAndIncrement();
    private final SparkEnv env = SparkEnv.get();
    private final TaskMemoryManager memory = new TaskMemoryManager(env.memoryManager(), id);
    private final TaskMetrics metrics = TaskMetrics.empty();

    List<InternalRow> collect(RDD<InternalRow> rdd) {
        List<InternalRow> rows = new ArrayList<>();
        for (Partition partition : rdd.partitions()) {
            TaskContextImpl task = new TaskContextImpl(
                    0,
                    0,
                    partition.index(),
                    id,
                    0,
                    1,
                    memory,
                    properties,
                    env.metricsSystem(),
                    metrics,
                    1,
                    Map$.MODULE$.empty());
            env.blockManager().registerTask(id);
            TaskContext$.MODULE$.setTaskContext(task);
            try {
                for (var given = rdd.iterator(partition, task); given.hasNext(); ) {
                    rows.add(given.next().copy());
                }
            } finally {
                finish(task);
            }
        }
        return rows;
    }

    private void finish(TaskContextImpl task) {
        try {
            task.markTaskCompleted(Option.empty());
        } finally {
            StateStoreThreadLocalTracker.clearStore();
            TaskContext$.MODULE$.unset();
            env.blockManager().releaseAllLocksForTask(id);
            if (memory.getMemoryConsumptionForThisTask() > 0) {
                memory.cleanUpAllAllocatedMemory();
            }
        }
    }
}
