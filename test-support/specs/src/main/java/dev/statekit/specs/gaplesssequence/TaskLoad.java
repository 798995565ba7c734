package dev.statekit.specs.gaplesssequence;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.SparkSession;

/**
 * What Spark's tasks did while some code ran, whatever API the code used.
 *
 * @param mostRowsInATask the most rows that one task took from a shuffle, gave to one, or wrote to files
 * @param bytesToDriver the size of all tasks' results
 */
public record TaskLoad(long mostRowsInATask, long bytesToDriver) {
    private static final String MARK = "statekit.mark";

    public static TaskLoad of(SparkSession spark, Runnable code) {
        JavaSparkContext context = JavaSparkContext.fromSparkContext(spark.sparkContext());
        Meter meter = new Meter();
        context.sc().addSparkListener(meter);
        try {
            // Listeners hear of events late but in order, so two marked jobs fence in the code's own.
            mark(context, "start");
            code.run();
            mark(context, "end");
            return meter.result.orTimeout(1, TimeUnit.MINUTES).join();
        } finally {
            context.sc().removeSparkListener(meter);
        }
    }

    private static void mark(JavaSparkContext context, String mark) {
        context.setLocalProperty(MARK, mark);
        context.parallelize(List.of(0), 1).count();
        context.setLocalProperty(MARK, null);
    }

    private static final class Meter extends SparkListener {
        private final CompletableFuture<TaskLoad> result = new CompletableFuture<>();
        private long rows;
        private long bytes;

        @Override
        public void onJobStart(SparkListenerJobStart job) {
            String mark = job.properties().getProperty(MARK, "");
            if (mark.equals("start")) {
                rows = 0;
                bytes = 0;
            } else if (mark.equals("end")) {
                result.complete(new TaskLoad(rows, bytes));
            }
        }

        @Override
        public void onTaskEnd(SparkListenerTaskEnd task) {
            TaskMetrics metrics = task.taskMetrics();
            if (metrics != null) {
                rows = Math.max(rows, metrics.shuffleReadMetrics().recordsRead());
                rows = Math.max(rows, metrics.shuffleWriteMetrics().recordsWritten());
                rows = Math.max(rows, metrics.outputMetrics().recordsWritten());
                bytes += metrics.resultSize();
            }
        }
    }
}
