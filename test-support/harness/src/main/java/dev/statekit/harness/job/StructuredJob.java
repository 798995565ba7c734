package dev.statekit.harness.job;

import dev.statekit.harness.internals.Codec;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.scenario.Times;
import dev.statekit.harness.scenario.Values;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoder;
import org.jspecify.annotations.Nullable;

/**
 * A Structured Streaming job: events grouped by a key, then one stateful operator. Each setting returns a new job.
 *
 * <pre>{@code
 * Job.mapGroups(new Sessions()).keyedBy(Click::getUser).outputKeyedBy(Session::getUser).processingTime();
 * }</pre>
 */
public final class StructuredJob<K, I, S, O> implements Job<I, O> {
    private final Operator<K, I, S, O> operator;
    private final Map<Encoder<?>, Codec<?>> variables = new ConcurrentHashMap<>();
    private Timeouts timeouts = Timeouts.NONE;
    private String label = "";
    private @Nullable UserCode<MapFunction<I, K>> key;
    private @Nullable Function<O, Object> outputKey;
    private @Nullable String timeColumn;
    private Duration lateness = Duration.ZERO;
    private @Nullable Function<List<K>, Map<K, S>> initial;
    private @Nullable Function<Dataset<I>, Dataset<O>> wiring;
    private @Nullable Codec<K> keys;
    private @Nullable Codec<I> input;
    private @Nullable Codec<S> state;
    private @Nullable Codec<O> output;
    private @Nullable StaticFields staticFields;

    private StructuredJob(Operator<K, I, S, O> operator) {
        this.operator = operator;
    }

    static <K, I, S, O> StructuredJob<K, I, S, O> of(Operator<K, I, S, O> operator) {
        return new StructuredJob<>(operator);
    }

    /** The function given to {@code groupByKey}. Every job needs one. */
    public StructuredJob<K, I, S, O> keyedBy(MapFunction<I, K> function) {
        return with(job -> job.key = new UserCode<>(function));
    }

    /** Tells which key an output row came from, which lets real Spark run many scenarios in one query. */
    public StructuredJob<K, I, S, O> outputKeyedBy(Function<O, K> function) {
        return with(job -> job.outputKey = function.andThen(Values::identity));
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
        return with(job -> {
            job.timeColumn = column;
            job.lateness = lateness;
            job.timeouts = Timeouts.EVENT_TIME;
        });
    }

    public StructuredJob<K, I, S, O> processingTime() {
        return timeouts(Timeouts.PROCESSING_TIME);
    }

    public StructuredJob<K, I, S, O> startingFrom(Map<K, S> state) {
        Map<K, S> copy = new LinkedHashMap<>(state);
        return with(job -> job.initial = unused -> copy);
    }

    /** Initial state for whichever keys a scenario uses, so that scenarios on different keys can share a query. */
    public StructuredJob<K, I, S, O> startingFrom(Function<K, Optional<S>> stateOfKey) {
        return with(job -> job.initial = used -> InitialState.of(used, stateOfKey));
    }

    /** Production wiring for real Spark to run, in place of the wiring that the other settings describe. */
    public StructuredJob<K, I, S, O> wiredAs(Function<Dataset<I>, Dataset<O>> wiring) {
        return with(job -> job.wiring = wiring);
    }

    public StructuredJob<K, I, S, O> labelled(String label) {
        return with(job -> job.label = label);
    }

    public StructuredJob<K, I, S, O> timeouts(Timeouts timeouts) {
        return with(job -> job.timeouts = timeouts);
    }

    public Timeouts timeouts() {
        return timeouts;
    }

    public Operator<K, I, S, O> operator() {
        return operator;
    }

    public Optional<Function<Dataset<I>, Dataset<O>>> wiring() {
        return Optional.ofNullable(wiring);
    }

    public MapFunction<I, K> keyFunction() {
        if (key == null) {
            throw new IllegalStateException("The job has no key: call keyedBy(...).");
        }
        return key.fresh();
    }

    public K groupOf(I event) {
        try {
            return keyFunction().call(event);
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new IllegalStateException("The key function failed on " + Values.show(event), e);
        }
    }

    public Optional<Map<K, S>> initialState(Scenario<I> scenario) {
        return Optional.ofNullable(initial)
                .map(find ->
                        find.apply(scenario.events().stream().map(this::groupOf).toList()));
    }

    public Codec<K> keys() {
        if (keys == null) {
            keys = Types.of(operator, 0);
        }
        return keys;
    }

    public Codec<I> input() {
        if (input == null) {
            input = Types.of(operator, 1);
        }
        return input;
    }

    public Codec<S> state() {
        if (state == null) {
            state = Types.of(operator, 2);
        }
        return state;
    }

    public Codec<O> output() {
        if (output == null) {
            output = Types.of(operator, 3);
        }
        return output;
    }

    /** The codec of one of a processor's state variables, which it declares anew in every batch. */
    @SuppressWarnings("unchecked") // Each codec is stored under its own encoder.
    public <T> Codec<T> variable(Encoder<T> encoder) {
        return (Codec<T>) variables.computeIfAbsent(encoder, Codec::of);
    }

    @Override
    public Object keyOf(I event) {
        return Values.identity(groupOf(event));
    }

    @Override
    public Set<Object> keysOf(Scenario<I> scenario) {
        return InitialState.keys(this, scenario, initialState(scenario));
    }

    @Override
    public Optional<Function<O, Object>> outputKey() {
        return Optional.ofNullable(outputKey);
    }

    @Override
    public Optional<EventTime<I>> eventTime() {
        return Optional.ofNullable(timeColumn).map(column -> new EventTime<>(column, lateness, input().micros(column)));
    }

    @Override
    public boolean followsTheClock() {
        return timeouts == Timeouts.PROCESSING_TIME;
    }

    @Override
    public StaticFields staticFields() {
        if (staticFields == null) {
            staticFields = operator instanceof Operator.Groups
                    ? new StaticFields(operator.code().type(), state().type())
                    : new StaticFields(operator.code().type());
        }
        return staticFields;
    }

    @Override
    public String label() {
        return timeColumn == null ? label : (label.isEmpty() ? "" : label + ", ") + "lateness " + Times.show(lateness);
    }

    @Override
    public List<String> suspects() {
        List<String> suspects = new ArrayList<>(state == null ? List.of() : state.losses());
        variables.values().forEach(codec -> suspects.addAll(codec.losses()));
        suspects.addAll(staticFields().suspects());
        return suspects;
    }

    private StructuredJob<K, I, S, O> with(Consumer<StructuredJob<K, I, S, O>> change) {
        StructuredJob<K, I, S, O> job = new StructuredJob<>(operator);
        job.timeouts = timeouts;
        job.label = label;
        job.key = key;
        job.outputKey = outputKey;
        job.timeColumn = timeColumn;
        job.lateness = lateness;
        job.initial = initial;
        job.wiring = wiring;
        job.keys = keys;
        job.input = input;
        job.state = state;
        job.output = output;
        change.accept(job);
        return job;
    }
}
