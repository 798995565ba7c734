package dev.statekit.alternatives.checkpointrecovery;

import dev.statekit.specs.checkpointrecovery.CheckpointRecoveryLesson;
import dev.statekit.specs.checkpointrecovery.JobSetup;
import org.apache.spark.api.java.Optional;
import org.apache.spark.api.java.function.Function3;
import org.apache.spark.streaming.State;
import org.apache.spark.streaming.StateSpec;
import org.apache.spark.streaming.api.java.JavaStreamingContext;
import scala.Tuple2;

/** Lesson 04 with mapWithState and its snapshots. */
@SuppressWarnings("deprecation")
public final class CheckpointRecovery implements CheckpointRecoveryLesson {
    @Override
    public JavaStreamingContext open(JobSetup setup) {
        return JavaStreamingContext.getOrCreate(setup.checkpointFolder(), () -> create(setup));
    }

    private static JavaStreamingContext create(JobSetup setup) {
        Function3<String, Optional<Long>, State<Long>, String> count = (word, one, total) -> {
            total.update(total.exists() ? total.get() + 1 : 1);
            return word;
        };
        JavaStreamingContext context = new JavaStreamingContext(setup.spark(), setup.interval());
        setup.publish(setup.words(context)
                .mapToPair(word -> new Tuple2<>(word, 1L))
                .mapWithState(StateSpec.function(count))
                .stateSnapshots());
        context.checkpoint(setup.checkpointFolder() + "/");
        return context;
    }
}
