package dev.statekit.lessons.checkpointrecovery;

import dev.statekit.specs.NotStarted;
import dev.statekit.specs.checkpointrecovery.CheckpointRecoveryLesson;
import dev.statekit.specs.checkpointrecovery.JobSetup;
import java.util.List;
import org.apache.spark.api.java.Optional;
import org.apache.spark.streaming.api.java.JavaStreamingContext;
import scala.Tuple2;

/** A running word count that goes on where it stopped. */
@SuppressWarnings("deprecation") // Spark has deprecated DStreams as a whole.
public final class CheckpointRecovery implements CheckpointRecoveryLesson {
    @Override
    public JavaStreamingContext open(JobSetup setup) {
        // TODO: return the job's context. Try `return create(setup);` first, and see what a restart does to it.
        throw new NotStarted();
    }

    /** The job as most tutorials write it. */
    static JavaStreamingContext create(JobSetup setup) {
        JavaStreamingContext context = new JavaStreamingContext(setup.spark(), setup.interval());
        context.checkpoint(setup.checkpointFolder());
        setup.publish(setup.words(context)
                .mapToPair(word -> new Tuple2<>(word, 1L))
                .updateStateByKey(CheckpointRecovery::add));
        return context;
    }

    private static Optional<Long> add(List<Long> ones, Optional<Long> before) {
        return Optional.of(before.orElse(0L) + ones.size());
    }
}
