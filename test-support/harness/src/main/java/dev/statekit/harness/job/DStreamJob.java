package dev.statekit.harness.job;

import dev.statekit.harness.internals.job.DStreamDefinition;
import dev.statekit.harness.internals.job.Definition;
import dev.statekit.harness.internals.value.Rows;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.streaming.api.java.JavaDStream;
import org.apache.spark.streaming.api.java.JavaDStreamLike;
import org.apache.spark.streaming.api.java.JavaStreamingContext;

/**
 * A DStream job. Each batch of a scenario is one interval later than the one before. Each setting returns a new job.
 *
 * <pre>{@code
 * Job.updateStateByKey((String word) -> new Tuple2<>(word, 1L), add).startingFrom(Map.of("a", 5L));
 * }</pre>
 */
@SuppressWarnings("deprecation") // Spark has deprecated DStreams as a whole.
public final class DStreamJob<K, I, S, O> implements Job<I, O> {
    private final DStreamDefinition<K, I, S, O> definition;

    DStreamJob(DStreamDefinition<K, I, S, O> definition) {
        this.definition = definition;
    }

    /** The batch interval; one second unless set. */
    public DStreamJob<K, I, S, O> every(Duration interval) {
        if (interval.toMillis() < 1) {
            throw new IllegalArgumentException("The batch interval must be 1 ms or more, not " + interval);
        }
        return with(job -> job.interval = interval);
    }

    /** For a job that is only wiring: which key an event belongs to, so that scenarios can share a context. */
    public DStreamJob<K, I, S, O> keyedBy(Function<I, K> function) {
        return with(job -> job.key = function);
    }

    /** Tells which key an output row came from, which lets real Spark run many scenarios in one context. */
    public DStreamJob<K, I, S, O> outputKeyedBy(Function<O, K> function) {
        return with(job -> job.outputKey = function);
    }

    /** Changes the operator's rows. Call it before {@link #outputKeyedBy} and before giving a wiring. */
    @SuppressWarnings("unchecked") // Nothing in the definition holds an O yet.
    public <P> DStreamJob<K, I, S, P> rowsAs(Function<O, P> change) {
        if (definition.launcher != null || definition.outputKey != null) {
            throw new IllegalStateException("Call rowsAs before outputKeyedBy, wiredAs and launchedBy.");
        }
        return (DStreamJob<K, I, S, P>) with(job -> job.rowOf = row -> change.apply(definition.row(row, false)));
    }

    public DStreamJob<K, I, S, O> startingFrom(Map<K, S> state) {
        Map<K, S> copy = new LinkedHashMap<>(state);
        return with(job -> job.initial = unused -> copy);
    }

    /** Initial state for whichever keys a scenario uses, so that scenarios on different keys can share a context. */
    public DStreamJob<K, I, S, O> startingFrom(Function<K, Optional<S>> stateOfKey) {
        return with(job -> job.initial = Definition.forUsedKeys(stateOfKey));
    }

    /** Production wiring for real Spark to run. The harness makes, checkpoints and recovers the context. */
    public DStreamJob<K, I, S, O> wiredAs(Function<JavaDStream<I>, JavaDStreamLike<O, ?, ?>> wiring) {
        return launchedBy(rig -> rig.recover(events -> rig.sink(wiring.apply(events))))
                .withCodeIn(wiring.getClass());
    }

    /** Production start-up code, which real Spark calls at each start. It returns a context that is not started. */
    public DStreamJob<K, I, S, O> launchedBy(Function<DStreamRig<K, I, S, O>, JavaStreamingContext> launcher) {
        return with(job -> job.launcher = launcher).withCodeIn(launcher.getClass());
    }

    /** One more class whose static fields a restart must reset. */
    public DStreamJob<K, I, S, O> withCodeIn(Class<?> type) {
        return with(job ->
                job.code = Stream.concat(job.code.stream(), Stream.of(type)).toList());
    }

    /** How far two doubles may differ and still be the same, as a share of the larger; 1e-10 unless set. */
    public DStreamJob<K, I, S, O> tolerance(double share) {
        return with(job -> job.rows = new Rows(share));
    }

    /** A few words that reports show beside the job's runs. */
    public DStreamJob<K, I, S, O> labelled(String label) {
        return with(job -> job.label = label);
    }

    /**
     * For the harness itself.
     *
     * @hidden
     */
    @Override
    public DStreamDefinition<K, I, S, O> definition() {
        return definition;
    }

    private DStreamJob<K, I, S, O> with(Consumer<DStreamDefinition<K, I, S, O>> change) {
        return new DStreamJob<>(Definition.changed(definition, change));
    }
}
