package dev.statekit.jobs.pipeline;

import dev.statekit.jobs.stream.Terms;
import dev.statekit.specs.sequence.Sequence;
import dev.statekit.specs.sequence.Sequencer;
import org.apache.commons.lang3.function.Failable;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The answer owns {@code foreachBatch}, so its calls to the sequencer are the job's only place inside a batch. */
final class GuardedSequencer implements Sequencer {
    private final Sequencer sequencer;
    private final TopicGuard topic;
    private final Terms terms;
    private boolean shortened;

    GuardedSequencer(Sequencer sequencer, TopicGuard topic, Terms terms) {
        this.sequencer = sequencer;
        this.topic = topic;
        this.terms = terms;
    }

    @Override
    public String microBatchName(SparkSession spark, long batchId) {
        topic.requireSame();
        Failable.run(terms::audit);
        shortened = topic.wasShortened(batchId);
        return sequencer.microBatchName(spark, batchId);
    }

    @Override
    public Dataset<Row> append(Dataset<Row> rows, String batch, Sequence sequence) {
        // The batch has been read by now, perhaps from a topic that was made since it began.
        topic.requireSame();
        try {
            return sequencer.append(rows, batch, sequence);
        } catch (IllegalArgumentException storedWithOtherRows) {
            if (!shortened) {
                throw storedWithOtherRows;
            }
            // The batch was stored before its records were lost, and the table keeps that fuller form.
            return rows;
        }
    }
}
