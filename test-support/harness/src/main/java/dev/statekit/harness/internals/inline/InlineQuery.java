package dev.statekit.harness.internals.inline;

import dev.statekit.harness.internals.engine.Query;
import dev.statekit.harness.internals.job.Planned;
import dev.statekit.harness.internals.job.StreamDefinition;
import dev.statekit.harness.internals.plan.Pipeline;
import dev.statekit.harness.internals.plan.Start;
import dev.statekit.harness.internals.plan.Wiring;
import dev.statekit.harness.internals.spark.LoadedStores;
import dev.statekit.harness.internals.spark.StateReader;
import dev.statekit.harness.internals.spark.UsersSink;
import dev.statekit.harness.trace.StateEntry;
import dev.statekit.harness.trace.StateSnapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.streaming.operators.stateful.StateStoreWriter;
import org.apache.spark.sql.execution.streaming.operators.stateful.StatefulOperator;
import org.apache.spark.sql.execution.streaming.runtime.WatermarkPropagator;
import org.apache.spark.sql.execution.streaming.runtime.WatermarkTracker;
import org.apache.spark.sql.internal.SQLConf;
import org.jspecify.annotations.Nullable;
import scala.runtime.BoxedUnit;

/** Structured Streaming's batch loop around Spark's own operators, watermark tracker and watermark propagator. */
public final class InlineQuery<I, O> implements Query<I, O> {
    private final StreamDefinition<I, O> job;
    private final UsersSink<O> sink;
    private final StateReader reader;

    /** Each batch's state, unread until a rule or a report asks. The reader must take the batches in order. */
    private final List<Supplier<List<StateEntry>>> unread = new ArrayList<>();

    private final List<List<StateEntry>> read = new ArrayList<>();
    private Holdings before = new Holdings();
    private Holdings after = before;
    private Offsets<I> latest = new Offsets<>(-1, List.of(), 0, 0, 0);
    private long nextWatermark;
    private int restarts;
    private @Nullable Running running;

    /** What Spark writes to its offset log before a batch, and so what a replay repeats. */
    private record Offsets<I>(int id, List<I> events, long clock, long previousWatermark, long watermark) {}

    public InlineQuery(StreamDefinition<I, O> job) {
        this.job = job;
        sink = new UsersSink<>(job, () -> job.planned().inputs.session);
        reader = new StateReader(job.functionKeys(), job.functionState());
    }

    @Override
    public Outcome<I, O> batch(List<I> events, long clock) {
        latest = new Offsets<>(latest.id + 1, events, clock, latest.watermark, nextWatermark);
        before = after;
        return execute();
    }

    /** Spark asks the plan of the batch before, so a query that has just started never runs an idle batch. */
    @Override
    public Optional<Outcome<I, O>> idle(long clock) {
        Running run = running;
        return run != null && run.planned.inputs.within(run::wantsAnotherBatch)
                ? Optional.of(batch(List.of(), clock))
                : Optional.empty();
    }

    @Override
    public void raiseWatermark(long watermark) {
        nextWatermark = Math.max(nextWatermark, watermark);
        Running run = Objects.requireNonNull(running);
        run.planned.inputs.within(() -> {
            Wiring.raise(run.tracker, run.propagator, run.start.pipeline.plan, latest.id, latest.watermark, watermark);
            return run;
        });
    }

    @Override
    public void stop() {
        if (running != null) {
            LoadedStores.unload(running.start.run);
            running = null;
            restarts++;
        }
        sink.stop();
    }

    @Override
    public Outcome<I, O> replay() {
        return execute();
    }

    @Override
    public Optional<List<?>> stored() {
        return sink.stored();
    }

    @Override
    public void close() {
        stop();
        sink.close();
    }

    private Outcome<I, O> execute() {
        Planned<I, O> planned = job.planned();
        Outcome<I, O> outcome = planned.inputs.within(() -> {
            if (running == null) {
                running = new Running(planned);
            } else {
                running.start.refreshTables();
            }
            return running.execute();
        });
        sink.write(outcome.output(), Objects.requireNonNull(running).start.output, latest.id);
        return outcome;
    }

    private StateSnapshot snapshot(SparkPlan plan) {
        Holdings held = after;
        int id = latest.id;
        int place = unread.size();
        unread.add(() -> reader.read(plan, held, id));
        return new StateSnapshot(() -> {
            synchronized (read) {
                while (read.size() <= place) {
                    read.add(unread.get(read.size()).get());
                }
                return read.get(place);
            }
        });
    }

    /** What lasts from a start to the next stop. */
    private final class Running implements Pipeline.Batch {
        final Planned<I, O> planned;
        final WatermarkTracker tracker;
        final WatermarkPropagator propagator = WatermarkPropagator.apply(SQLConf.get());
        final List<StatefulOperator> operators = new ArrayList<>();
        final Start<O> start;

        Running(Planned<I, O> planned) {
            this.planned = planned;
            start = planned.start(restarts);
            start.refreshTables();
            job.requireFits(start.wiring);
            tracker = WatermarkTracker.apply(planned.inputs.inline.conf(), start.wiring.plan());
            tracker.setWatermark(latest.watermark);
            if (latest.id > 0) {
                propagator.propagate(latest.id - 1, start.pipeline.plan, latest.previousWatermark);
            }
        }

        Outcome<I, O> execute() {
            SparkPlan plan = start.pipeline.plan;
            propagator.propagate(latest.id, plan, latest.watermark);
            propagator.purge(latest.id - 2);
            start.pipeline.forgetEventTimes();
            operators.clear();
            after = before.copy();
            MapStores.CURRENT.set(after);
            List<InternalRow> rows;
            try {
                rows = start.pipeline.run(planned.rowsOf(latest.events), this);
            } finally {
                MapStores.CURRENT.remove();
            }
            tracker.updateWatermark(start.pipeline.watermarkNodes());
            nextWatermark = tracker.currentWatermark();
            Map<String, Long> dropped = StateReader.dropped(operators);
            return new Outcome<>(
                    latest.clock,
                    latest.watermark,
                    dropped.isEmpty() ? List.of() : planned.late(latest.events, latest.previousWatermark),
                    rows.stream().map(start.output::fromRow).toList(),
                    snapshot(plan),
                    dropped,
                    Wiring.watermarks(start.watermarkNames, tracker));
        }

        boolean wantsAnotherBatch() {
            propagator.propagate(latest.id + 1, start.pipeline.plan, nextWatermark);
            boolean wanted = operators.stream()
                    .anyMatch(operator -> operator instanceof StateStoreWriter writer
                            && writer.shouldRunAnotherBatch(propagator.getInputWatermarkForEviction(
                                    latest.id + 1, operator.stateInfo().get().operatorId())));
            return wanted && SQLConf.get().streamingNoDataMicroBatchesEnabled();
        }

        @Override
        public long id() {
            return latest.id;
        }

        @Override
        public long clock() {
            return latest.clock;
        }

        @Override
        public SparkPlan prepare(SparkPlan stage) {
            return start.withWatermarks(stage, propagator, latest.id);
        }

        @Override
        public void ran(SparkPlan stage) {
            if (stage instanceof StatefulOperator operator) {
                operators.add(operator);
            }
            stage.children().foreach(child -> {
                ran(child);
                return BoxedUnit.UNIT;
            });
        }
    }
}
