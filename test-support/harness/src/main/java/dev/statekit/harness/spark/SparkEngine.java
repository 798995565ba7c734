package dev.statekit.harness.spark;

import dev.statekit.harness.engine.Engine;
import dev.statekit.harness.engine.Playback;
import dev.statekit.harness.job.DStreamJob;
import dev.statekit.harness.job.Job;
import dev.statekit.harness.job.StructuredJob;
import dev.statekit.harness.local.LocalSpark;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.trace.Trace;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.SparkSession;

/**
 * Runs a job's whole wiring as a real streaming query, with a driven clock and a real checkpoint.
 *
 * <pre>{@code
 * Trace<Event, Row> trace = SparkEngine.realSpark().run(job, scenario);
 * }</pre>
 */
public final class SparkEngine implements Engine {
    private final Supplier<SparkSession> session;
    /** All that a DStream needs. It starts seconds sooner than a session. */
    private final Supplier<SparkContext> context;

    private SparkEngine(Supplier<SparkSession> session, Supplier<SparkContext> context) {
        this.session = session;
        this.context = context;
    }

    /** On the harness's shared session. */
    public static SparkEngine realSpark() {
        return new SparkEngine(LocalSpark::session, LocalSpark::context);
    }

    /** On a session of your own, which must be in local mode. */
    public static SparkEngine realSpark(SparkSession session) {
        if (!session.sparkContext().isLocal()) {
            throw new IllegalArgumentException(
                    "The harness reads state from this JVM, so Spark must be in local mode.");
        }
        return new SparkEngine(() -> session, session::sparkContext);
    }

    @Override
    public <I, O> Trace<I, O> run(Job<I, O> job, Scenario<I> scenario) {
        return Playback.play(
                job,
                scenario,
                "on real Spark",
                () -> job instanceof StructuredJob<?, I, ?, O> structured
                        ? new StructuredQuery<>(session.get(), structured, scenario)
                        : DStreamQuery.open(context, (DStreamJob<?, I, ?, O>) job, scenario));
    }

    /**
     * Hands over the trace that {@link #run} would give for each scenario, at a fraction of the cost. Scenarios share
     * a query when their keys are disjoint and their steps and watermarks agree, as in a generator's pack.
     */
    public <I, O> void runPacked(Job<I, O> job, List<Scenario<I>> scenarios, Consumer<Trace<I, O>> each) {
        Pack.sort(job, scenarios).forEach(pack -> pack.run(this, each));
    }
}
