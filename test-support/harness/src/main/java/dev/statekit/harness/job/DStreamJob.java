package dev.statekit.harness.job;

import dev.statekit.harness.internals.MappingFunction;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.scenario.Step;
import dev.statekit.harness.scenario.Times;
import dev.statekit.harness.scenario.Values;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.api.java.function.PairFunction;
import org.apache.spark.streaming.StateSpec;
import org.apache.spark.streaming.api.java.JavaDStream;
import org.apache.spark.streaming.api.java.JavaDStreamLike;
import org.apache.spark.streaming.api.java.JavaStreamingContext;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * A DStream job. Each batch of a scenario is one interval later than the one before. Each setting returns a new job.
 *
 * <pre>{@code
 * Job.updateStateByKey((String word) -> new Tuple2<>(word, 1L), add).startingFrom(Map.of("a", 5L));
 * }</pre>
 */
@SuppressWarnings("deprecation") // Spark has deprecated DStreams as a whole.
public final class DStreamJob<K, I, S, O> implements Job<I, O> {
    private final @Nullable DStreamOperator<K, I, ?, S> operator;
    private final Function<Object, O> rows;
    private Duration interval = Duration.ofSeconds(1);
    private String label = "";
    private List<Class<?>> code = List.of();
    private @Nullable Function<I, K> key;
    private @Nullable Function<O, Object> outputKey;
    private @Nullable Function<List<K>, Map<K, S>> initial;
    private @Nullable Function<DStreamRig<K, I, S, O>, JavaStreamingContext> launcher;
    private @Nullable StaticFields staticFields;

    private DStreamJob(@Nullable DStreamOperator<K, I, ?, S> operator, Function<Object, O> rows) {
        this.operator = operator;
        this.rows = rows;
    }

    /** Job leaves the making of operators to this class, so that other jobs never load them. */
    static <K, I, V, S> DStreamJob<K, I, S, Tuple2<K, S>> updating(
            PairFunction<I, K, V> pair,
            Function2<List<V>, org.apache.spark.api.java.Optional<S>, org.apache.spark.api.java.Optional<S>> update) {
        return of(new DStreamOperator.UpdateStateByKey<>(new UserCode<>(pair), new UserCode<>(update)));
    }

    static <K, I, V, S, O> DStreamJob<K, I, S, O> mapping(
            PairFunction<I, K, V> pair, StateSpec<K, V, S, ?> spec, boolean snapshots) {
        return of(new DStreamOperator.MapWithState<>(new UserCode<>(pair), new MappingFunction<>(spec), snapshots));
    }

    /** The caller names as O what the operator gives. */
    static <K, I, S, O> DStreamJob<K, I, S, O> of(@Nullable DStreamOperator<K, I, ?, S> operator) {
        DStreamJob<K, I, S, O> job = new DStreamJob<>(operator, DStreamJob::cast);
        if (operator != null) {
            job.key = event -> operator.pairOf(event)._1();
            job.code = operator.code();
        }
        return job;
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
        return with(job -> job.outputKey = function.andThen(Values::identity));
    }

    /** Changes the operator's rows. Call it before {@link #outputKeyedBy} and before giving a wiring. */
    public <P> DStreamJob<K, I, S, P> rowsAs(Function<O, P> change) {
        if (launcher != null || outputKey != null) {
            throw new IllegalStateException("Call rowsAs before outputKeyedBy, wiredAs and launchedBy.");
        }
        return copy(rows.andThen(change));
    }

    public DStreamJob<K, I, S, O> startingFrom(Map<K, S> state) {
        Map<K, S> copy = new LinkedHashMap<>(state);
        return with(job -> job.initial = unused -> copy);
    }

    /** Initial state for whichever keys a scenario uses, so that scenarios on different keys can share a context. */
    public DStreamJob<K, I, S, O> startingFrom(Function<K, Optional<S>> stateOfKey) {
        return with(job -> job.initial = used -> InitialState.of(used, stateOfKey));
    }

    /** Production wiring for real Spark to run. The harness makes, checkpoints and recovers the context. */
    public DStreamJob<K, I, S, O> wiredAs(Function<JavaDStream<I>, JavaDStreamLike<O, ?, ?>> wiring) {
        return launchedBy(rig -> recover(rig, events -> rig.sink(wiring.apply(events))))
                .withCodeIn(wiring.getClass());
    }

    /** Production start-up code, which real Spark calls at each start. It returns a context that is not started. */
    public DStreamJob<K, I, S, O> launchedBy(Function<DStreamRig<K, I, S, O>, JavaStreamingContext> launcher) {
        return with(job -> job.launcher = launcher).withCodeIn(launcher.getClass());
    }

    /** One more class whose static fields a restart must reset. */
    public DStreamJob<K, I, S, O> withCodeIn(Class<?> type) {
        return with(
                job -> job.code = Stream.concat(code.stream(), Stream.of(type)).toList());
    }

    public DStreamJob<K, I, S, O> labelled(String label) {
        return with(job -> job.label = label);
    }

    public Optional<DStreamOperator<K, I, ?, S>> operator() {
        return Optional.ofNullable(operator);
    }

    public Duration interval() {
        return interval;
    }

    /** The time of the batch with this number. Spark puts batches on multiples of the interval. */
    public long timeOf(int batch) {
        return (Scenario.START.toEpochMilli() / interval.toMillis() + 1 + batch) * interval.toMillis();
    }

    public Optional<Map<K, S>> initialState(Scenario<I> scenario) {
        return Optional.ofNullable(initial)
                .map(find ->
                        find.apply(scenario.events().stream().map(this::groupOf).toList()));
    }

    /** A row of the operator, as the trace holds it. */
    public O rowOf(Object given) {
        return rows.apply(given);
    }

    /** What reached the sink of the context that {@link #launch} made, as the trace holds it. */
    public O rowFromSink(Object given) {
        return launcher == null ? rowOf(given) : cast(given);
    }

    public JavaStreamingContext launch(DStreamRig<K, I, S, O> rig) {
        if (launcher != null) {
            return launcher.apply(rig);
        }
        DStreamOperator<K, I, ?, S> step = operator()
                .orElseThrow(() -> new IllegalStateException("The job is empty: call wiredAs or launchedBy."));
        return recover(
                rig,
                events -> rig.sink(DStreamJob.<JavaDStream<O>>cast(
                        step.apply(events, rig.initialState().orElse(null)))));
    }

    /** Throws, with the reason, if no DStream could run the scenario. */
    public void requireExpressible(Scenario<I> scenario) {
        int batches = 0;
        int firstCheckpoint = initial == null || operator == null ? 0 : operator.batchesPerCheckpoint(interval);
        for (Step<I> step : scenario.steps()) {
            if (step instanceof Step.Batch) {
                batches++;
            } else if (step instanceof Step.Wait) {
                throw new IllegalArgumentException("A DStream cannot wait: it runs a batch every "
                        + Times.show(interval) + ", data or not. Write an empty batch for each interval.");
            } else if (batches > 0 && batches < firstCheckpoint) {
                throw new IllegalArgumentException("A DStream with an initial state cannot restart before it has run "
                        + firstCheckpoint + " batches. Until then its state rests on the initial RDD, which a"
                        + " checkpoint does not keep.");
            }
        }
    }

    @Override
    public boolean runsAtIntervals() {
        return true;
    }

    @Override
    public boolean runsInMemory() {
        return operator != null;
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
        return Optional.empty();
    }

    /** Its time follows its batches, not the scenario's clock. */
    @Override
    public boolean followsTheClock() {
        return false;
    }

    @Override
    public StaticFields staticFields() {
        if (staticFields == null) {
            staticFields = new StaticFields(code.toArray(Class<?>[]::new));
        }
        return staticFields;
    }

    @Override
    public String label() {
        return label;
    }

    @Override
    public List<String> suspects() {
        return staticFields().suspects();
    }

    private K groupOf(I event) {
        if (key == null) {
            throw new IllegalStateException("The job has no key: call keyedBy(...).");
        }
        return key.apply(event);
    }

    private JavaStreamingContext recover(DStreamRig<K, I, S, O> rig, Consumer<JavaDStream<I>> define) {
        return JavaStreamingContext.getOrCreate(
                rig.checkpointFolder(),
                () -> {
                    JavaStreamingContext context = new JavaStreamingContext(rig.spark(), rig.interval());
                    context.checkpoint(rig.checkpointFolder());
                    define.accept(rig.source(context));
                    return context;
                },
                rig.spark().hadoopConfiguration());
    }

    // Rows pass through Spark and the in-memory engine untyped; Job's factories name their type.
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    private static <T> T cast(Object value) {
        return (T) value;
    }

    private DStreamJob<K, I, S, O> with(Consumer<DStreamJob<K, I, S, O>> change) {
        DStreamJob<K, I, S, O> job = copy(rows);
        job.outputKey = outputKey;
        job.launcher = launcher;
        change.accept(job);
        return job;
    }

    private <P> DStreamJob<K, I, S, P> copy(Function<Object, P> otherRows) {
        DStreamJob<K, I, S, P> job = new DStreamJob<>(operator, otherRows);
        job.interval = interval;
        job.label = label;
        job.code = code;
        job.key = key;
        job.initial = initial;
        return job;
    }
}
