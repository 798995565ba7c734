package dev.statekit.harness.internals.job;

import dev.statekit.harness.internals.codec.Codec;
import dev.statekit.harness.internals.plan.Inputs;
import dev.statekit.harness.internals.plan.Pipeline;
import dev.statekit.harness.internals.plan.Provenance;
import dev.statekit.harness.internals.plan.Start;
import dev.statekit.harness.internals.plan.Wiring;
import dev.statekit.harness.internals.refusal.Refusal;
import dev.statekit.harness.scenario.Scenario;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.streaming.OutputMode;
import org.jspecify.annotations.Nullable;

/** A job's wiring on streams in memory, planned once for all its scenarios. */
public final class Planned<I, O> {
    public final Inputs inputs;
    private final StreamDefinition<I, O> job;
    private final List<Dataset<?>> streams;
    private final Dataset<?> rows;
    private final Codec<O> output;
    private final Provenance provenance;
    private final Map<Integer, Start<O>> starts = new HashMap<>();
    private @Nullable Pipeline asBatch;
    public final Wiring wiring;
    public final OutputMode mode;

    Planned(StreamDefinition<I, O> job, SparkSession session) {
        this.job = job;
        inputs = new Inputs(
                session, job.inputs().stream().<Encoder<?>>map(Codec::encoder).toList());
        streams = inputs.streams();
        Dataset<O> wired = job.wire(streams, Scenario.empty());
        output = job.outputOf(wired);
        rows = output.inItsOrder(wired);
        wiring = Wiring.of(rows);
        mode = job.modeOf(wiring);
        provenance = new Provenance(inputs, wiring);
    }

    /**
     * A restart calls the wiring again, which may draw other values. Planning costs as much as many scenarios, so two
     * plans take turns. Call it within {@link Inputs#within}.
     */
    public Start<O> start(int restarts) {
        return starts.computeIfAbsent(
                restarts % 2,
                turn -> new Start<>(
                        inputs,
                        turn == 0 ? rows : output.inItsOrder(job.wire(streams, Scenario.empty())),
                        output,
                        mode,
                        job::nameOfInput));
    }

    /** Each input's rows. */
    public List<List<InternalRow>> rowsOf(List<I> events) {
        List<List<InternalRow>> byInput = Stream.<List<InternalRow>>generate(ArrayList::new)
                .limit(inputs.count())
                .toList();
        events.forEach(event -> byInput.get(job.inputOf(event)).add(job.rowOf(event)));
        return byInput;
    }

    /** The events whose every row the first operators drop at this watermark. */
    public List<I> late(List<I> events, long watermark) {
        return events.stream()
                .filter(event -> provenance.lateFrom(job.inputOf(event), job.rowOf(event)) <= watermark * 1000)
                .toList();
    }

    /** In microseconds; {@link EventTime#NONE} for an event that the query filters out, or that has no time. */
    long timeOf(I event) {
        long time = provenance.timeOf(job.inputOf(event), job.rowOf(event)).orElse(Long.MAX_VALUE);
        return time == Long.MAX_VALUE ? EventTime.NONE : time;
    }

    /** What the same query gives as a batch query over these events. */
    public List<O> asBatch(List<I> events) {
        wiring.withoutBatchMeaning(mode).ifPresent(what -> {
            throw new Refusal("The query has no meaning as a batch, since it has " + what + ".");
        });
        return inputs.within(() -> {
            if (asBatch == null) {
                asBatch = inputs.asBatch(wiring.plan(), Wiring::withBatchMeaning);
            }
            return asBatch.run(rowsOf(events), Pipeline.Batch.NONE).stream()
                    .map(output::fromRow)
                    .toList();
        });
    }
}
