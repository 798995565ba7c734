package dev.statekit.harness.internals.job;

import dev.statekit.harness.internals.codec.Codec;
import dev.statekit.harness.internals.context.ContextSettings;
import dev.statekit.harness.internals.plan.Wiring;
import dev.statekit.harness.local.LocalSpark;
import dev.statekit.harness.scenario.Scenario;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.streaming.OutputMode;
import org.jspecify.annotations.Nullable;

/** A Structured Streaming job: a function from streams to a stream, and what becomes of its rows. */
public abstract class StreamDefinition<I, O> extends Definition<I, O> {
    public @Nullable OutputMode outputMode;

    /** Null for the engine's own. */
    public @Nullable Supplier<SparkSession> sessions;

    public Map<String, String> settings = Map.of();

    /** From a run's own empty folder to its {@code foreachBatch} function. */
    public @Nullable Function<String, VoidFunction2<Dataset<O>, Long>> writer;

    /** Reads back what the writer stored in that folder. */
    public @Nullable BiFunction<SparkSession, String, Dataset<?>> reader;

    private @Nullable SparkSession session;
    private @Nullable Planned<I, O> planned;

    public abstract List<Codec<?>> inputs();

    public abstract Dataset<O> wire(List<Dataset<?>> streams, Scenario<I> scenario);

    public abstract Codec<O> outputOf(Dataset<O> rows);

    public abstract OutputMode modeOf(Wiring wiring);

    /** The codecs of the job's own state function, by which its state is told from other operators'. */
    public @Nullable Codec<?> functionKeys() {
        return null;
    }

    public @Nullable Codec<?> functionState() {
        return null;
    }

    /** Throws if the wiring is not that of the job which rules are told about. */
    public void requireFits(Wiring wiring) {}

    /** The event without what only says which input it is for. */
    public Object payloadOf(I event) {
        return Objects.requireNonNull(event);
    }

    public int inputOf(I event) {
        return 0;
    }

    @SuppressWarnings("unchecked") // An event goes to the input of its own type.
    public final InternalRow rowOf(I event) {
        return ((Codec<Object>) inputs().get(inputOf(event))).toRow(payloadOf(event));
    }

    public final String nameOfInput(int input) {
        Class<?> type = inputs().get(input).type();
        boolean alone = inputs().stream().filter(each -> each.type() == type).count() == 1;
        return alone ? type.getSimpleName() : "input " + input;
    }

    /** The job's own session, or else this one; with the job's settings either way. */
    public final synchronized SparkSession session(Supplier<SparkSession> otherwise) {
        if (sessions != null && (session == null || session.sparkContext().isStopped())) {
            session = sessions.get();
        }
        SparkSession chosen = sessions == null ? otherwise.get() : Objects.requireNonNull(session);
        return settings.isEmpty() ? chosen : ContextSettings.copyWith(chosen, settings);
    }

    public final synchronized Planned<I, O> planned() {
        if (planned == null || planned.inputs.session.sparkContext().isStopped()) {
            planned = new Planned<>(this, session(LocalSpark::session));
        }
        return planned;
    }

    /** Empty if the wiring cannot be analysed, which the first run reports. */
    public final Optional<Wiring> wiring() {
        try {
            return Optional.of(planned().wiring);
        } catch (Exception | AssertionError | LinkageError | StackOverflowError reportedByTheRun) {
            return Optional.empty();
        }
    }

    /** Event time as the plan has it, at its shortest lateness. */
    protected final Optional<EventTime<I>> plannedEventTime() {
        return wiring().flatMap(wiring -> wiring.latenesses().stream().min(Duration::compareTo))
                .map(lateness -> new EventTime<>(lateness, planned()::timeOf));
    }

    @Override
    protected void forgetWhatWasDerived() {
        super.forgetWhatWasDerived();
        session = null;
        planned = null;
    }
}
