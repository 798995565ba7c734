package dev.statekit.harness.internals.job;

import dev.statekit.harness.internals.codec.Codec;
import dev.statekit.harness.internals.plan.Wiring;
import dev.statekit.harness.internals.refusal.Refusal;
import dev.statekit.harness.internals.value.Values;
import dev.statekit.harness.scenario.Input;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.scenario.Times;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ClassUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.streaming.OutputMode;
import org.jspecify.annotations.Nullable;

/** Any streaming query. All that rules need to know of it comes from its plan. */
public final class QueryDefinition<I, O> extends StreamDefinition<I, O> {
    private final List<Codec<?>> inputs;
    private final Function<List<Dataset<?>>, Dataset<O>> query;
    private @Nullable Facts<I> facts;

    /** Asked for at every step, and slow to read from a plan. */
    private record Facts<I>(boolean followsTheClock, Optional<EventTime<I>> eventTime) {}

    public QueryDefinition(List<Encoder<?>> inputs, Function<List<Dataset<?>>, Dataset<O>> query) {
        if (inputs.isEmpty()) {
            throw new IllegalArgumentException("A query needs an input.");
        }
        this.inputs = inputs.stream().<Codec<?>>map(Codec::of).toList();
        this.query = query;
    }

    @Override
    public List<Codec<?>> inputs() {
        return inputs;
    }

    @Override
    public Dataset<O> wire(List<Dataset<?>> streams, Scenario<I> scenario) {
        inputs.forEach(Codec::requireFields);
        return query.apply(streams);
    }

    @Override
    public Codec<O> outputOf(Dataset<O> rows) {
        return Codec.of(rows.encoder());
    }

    @Override
    public OutputMode modeOf(Wiring wiring) {
        return Objects.requireNonNullElse(outputMode, OutputMode.Append());
    }

    @Override
    public Object payloadOf(I event) {
        return event instanceof Input sent ? sent.event() : Objects.requireNonNull(event);
    }

    @Override
    public int inputOf(I event) {
        if (event instanceof Input sent && sent.index() < inputs.size()) {
            return sent.index();
        }
        if (inputs.size() == 1 && !(event instanceof Input)) {
            return 0;
        }
        int[] fitting = IntStream.range(0, inputs.size())
                .filter(i -> ClassUtils.primitiveToWrapper(inputs.get(i).type()).isInstance(event))
                .toArray();
        if (fitting.length != 1) {
            throw new Refusal(fitting.length + " of the job's " + inputs.size() + " inputs take " + Values.show(event)
                    + ". Say which it is for with Input.of(index, event), counting from 0.");
        }
        return fitting[0];
    }

    @Override
    public boolean followsTheClock() {
        return facts().followsTheClock;
    }

    @Override
    public Optional<EventTime<I>> eventTime() {
        return facts().eventTime;
    }

    private Facts<I> facts() {
        if (facts == null) {
            facts = new Facts<>(wiring().filter(Wiring::followsTheClock).isPresent(), plannedEventTime());
        }
        return facts;
    }

    @Override
    public boolean runsInMemory() {
        return true;
    }

    @Override
    public boolean isWired() {
        return true;
    }

    @Override
    public boolean hasKey() {
        return false;
    }

    @Override
    public Object keyOf(I event) {
        throw new Refusal("A query has no key of its own.");
    }

    @Override
    public Object identify(@Nullable Object key) {
        return Values.key(key);
    }

    @Override
    public Set<?> initialKeys(Scenario<I> scenario) {
        return Set.of();
    }

    /** The code that executors run. The rest of the wiring runs anew at each start anyway. */
    @Override
    protected List<Class<?>> code() {
        try {
            Planned<I, O> plans = planned();
            return List.copyOf(
                    plans.inputs.within(() -> plans.start(0)).pipeline.usersClasses());
        } catch (Exception | AssertionError | LinkageError | StackOverflowError reportedByTheRun) {
            return List.of();
        }
    }

    @Override
    public String summary() {
        String latenesses = wiring().stream()
                .flatMap(wiring -> wiring.latenesses().stream())
                .distinct()
                .map(Times::show)
                .collect(Collectors.joining(" and "));
        return latenesses.isEmpty() ? label : (label.isEmpty() ? "" : label + ", ") + "lateness " + latenesses;
    }

    @Override
    protected void forgetWhatWasDerived() {
        super.forgetWhatWasDerived();
        facts = null;
    }
}
