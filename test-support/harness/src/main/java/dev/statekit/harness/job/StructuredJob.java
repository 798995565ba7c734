package dev.statekit.harness.job;

import dev.statekit.harness.internals.code.UserCode;
import dev.statekit.harness.internals.codec.Codec;
import dev.statekit.harness.internals.job.Definition;
import dev.statekit.harness.internals.job.StructuredDefinition;
import dev.statekit.harness.internals.value.Rows;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.streaming.OutputMode;
import org.apache.spark.sql.streaming.TimeMode;

/**
 * A Structured Streaming job: events grouped by a key, then one state function. Each setting returns a new job.
 *
 * <pre>{@code
 * Job.mapGroups(new Sessions()).keyedBy(Click::getUser).outputKeyedBy(Session::getUser).processingTime();
 * }</pre>
 */
public final class StructuredJob<K, I, S, O> implements Job<I, O> {
    private final StructuredDefinition<K, I, S, O> definition;

    StructuredJob(StructuredDefinition<K, I, S, O> definition) {
        this.definition = definition;
    }

    /** The function given to {@code groupByKey}. Every job needs one. */
    public StructuredJob<K, I, S, O> keyedBy(MapFunction<I, K> function) {
        return with(job -> job.key = new UserCode<>(function));
    }

    /** Tells which key an output row came from, which lets real Spark run many scenarios in one query. */
    public StructuredJob<K, I, S, O> outputKeyedBy(Function<O, K> function) {
        return with(job -> job.outputKey = function);
    }

    /** Needed unless the function's class names its types and they are beans, strings or boxed numbers. */
    public StructuredJob<K, I, S, O> encodedAs(Encoder<K> keys, Encoder<I> input, Encoder<S> state, Encoder<O> output) {
        return encodedAs(keys, input, output).with(job -> job.state = Codec.of(state));
    }

    /** The same for a processor, which names the encoders of its own state. */
    public StructuredJob<K, I, S, O> encodedAs(Encoder<K> keys, Encoder<I> input, Encoder<O> output) {
        return with(job -> {
            job.keys = Codec.of(keys);
            job.input = Codec.of(input);
            job.output = Codec.of(output);
        });
    }

    /** A watermark on this timestamp column, and event-time timeouts. */
    public StructuredJob<K, I, S, O> eventTime(String column, Duration lateness) {
        if (lateness.isNegative()) {
            throw new IllegalArgumentException("The lateness cannot be negative: " + lateness);
        }
        return timeouts(Timeouts.EVENT_TIME).with(job -> {
            job.timeColumn = column;
            job.lateness = lateness;
        });
    }

    public StructuredJob<K, I, S, O> processingTime() {
        return timeouts(Timeouts.PROCESSING_TIME);
    }

    public StructuredJob<K, I, S, O> timeouts(Timeouts timeouts) {
        return with(job -> job.timeMode = switch (timeouts) {
            case NONE -> TimeMode.None();
            case PROCESSING_TIME -> TimeMode.ProcessingTime();
            case EVENT_TIME -> TimeMode.EventTime();
        });
    }

    public StructuredJob<K, I, S, O> startingFrom(Map<K, S> state) {
        Map<K, S> copy = new LinkedHashMap<>(state);
        return with(job -> job.initial = unused -> copy);
    }

    /** Initial state for whichever keys a scenario uses, so that scenarios on different keys can share a query. */
    public StructuredJob<K, I, S, O> startingFrom(Function<K, Optional<S>> stateOfKey) {
        return with(job -> job.initial = Definition.forUsedKeys(stateOfKey));
    }

    /** Your production wiring, in place of the wiring that the other settings describe. */
    public StructuredJob<K, I, S, O> wiredAs(Function<Dataset<I>, Dataset<O>> wiring) {
        return with(job -> job.wiring = wiring);
    }

    /** The state function alone, which runs in memory hundreds of times faster than a wiring does. */
    public StructuredJob<K, I, S, O> withoutWiring() {
        return with(job -> job.wiring = null);
    }

    /** Needed only where the wiring would run in more than one mode, and the first of those is not yours. */
    public StructuredJob<K, I, S, O> outputMode(OutputMode mode) {
        return with(job -> job.outputMode = mode);
    }

    /** How far two doubles may differ and still be the same, as a share of the larger; 1e-10 unless set. */
    public StructuredJob<K, I, S, O> tolerance(double share) {
        return with(job -> job.rows = new Rows(share));
    }

    /** A few words that reports show beside the job's runs. */
    public StructuredJob<K, I, S, O> labelled(String label) {
        return with(job -> job.label = label);
    }

    /**
     * For the harness itself.
     *
     * @hidden
     */
    @Override
    public StructuredDefinition<K, I, S, O> definition() {
        return definition;
    }

    private StructuredJob<K, I, S, O> with(Consumer<StructuredDefinition<K, I, S, O>> change) {
        return new StructuredJob<>(Definition.changed(definition, change));
    }
}
