package dev.statekit.lessons.checkpointrecovery;

import dev.statekit.specs.checkpointrecovery.CheckpointRecoveryLesson;
import dev.statekit.specs.checkpointrecovery.JobSetup;
import java.util.List;
import org.apache.spark.api.java.Optional;
import org.apache.spark.streaming.api.java.JavaDStream;
import org.apache.spark.streaming.api.java.JavaPairDStream;
import org.apache.spark.streaming.api.java.JavaStreamingContext;
import scala.Tuple2;

/** A running word count that goes on where it stopped. */
@SuppressWarnings("deprecation") // Spark has deprecated DStreams as a whole.
public final class CheckpointRecovery implements CheckpointRecoveryLesson {
    @Override
    public JavaStreamingContext open(JobSetup setup) {
        return JavaStreamingContext.getOrCreate(setup.checkpointFolder(), () -> create(setup));
    }

    /** Runs only when there is no checkpoint, so all that the job does must be defined here. */
    private static JavaStreamingContext create(JobSetup setup) {
        JavaStreamingContext context = new JavaStreamingContext(setup.spark(), setup.interval());
        context.checkpoint(setup.checkpointFolder());
        setup.publish(totals(setup.words(context)));
        return context;
    }

    private static JavaPairDStream<String, Long> totals(JavaDStream<String> words) {
        return words.mapToPair(word -> new Tuple2<>(word, 1L))
                .reduceByKey(Long::sum)
                .updateStateByKey(CheckpointRecovery::add);
    }

    private static Optional<Long> add(List<Long> counts, Optional<Long> before) {
        return Optional.of(counts.stream().reduce(before.orElse(0L), Long::sum));
    }
}
