package dev.statekit.harness.spark;

import dev.statekit.harness.engine.Engine;
import dev.statekit.harness.internals.engine.Playback;
import dev.statekit.harness.internals.engine.Query;
import dev.statekit.harness.internals.job.DStreamDefinition;
import dev.statekit.harness.internals.job.StreamDefinition;
import dev.statekit.harness.job.Job;
import dev.statekit.harness.local.LocalSpark;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.trace.Trace;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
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
    /** A JVM can run one streaming context at a time. */
    private static final ReentrantLock DSTREAMS = new ReentrantLock();

    private final Supplier<SparkSession> session;
    /** All that a DStream needs. It starts seconds sooner than a session. */
    private final Supplier<SparkContext> context;

    private final int partitions;
    private final boolean rocksDb;

    private SparkEngine(
            Supplier<SparkSession> session, Supplier<SparkContext> context, int partitions, boolean rocksDb) {
        this.rocksDb = rocksDb;
        this.partitions = partitions;
        this.session = session;
        this.context = context;
    }

    /** On the harness's shared session. */
    public static SparkEngine realSpark() {
        return new SparkEngine(LocalSpark::session, LocalSpark::context, 0, false);
    }

    /** On a session of your own, which must be in local mode. */
    public static SparkEngine realSpark(SparkSession session) {
        if (!session.sparkContext().isLocal()) {
            throw new IllegalArgumentException(
                    "The harness reads state from this JVM, so Spark must be in local mode.");
        }
        return new SparkEngine(() -> session, session::sparkContext, 0, false);
    }

    /**
     * Cuts each batch of a Structured Streaming job into this many partitions, and keeps its state in as many. Unless it
     * is set, a run has one, and a search tries both one and two.
     */
    public SparkEngine partitions(int count) {
        if (count < 1) {
            throw new IllegalArgumentException("A query needs a partition, not " + count);
        }
        return new SparkEngine(session, context, count, rocksDb);
    }

    /** Keeps state in RocksDB, as {@code transformWithState} always does, and not in Spark's default store. */
    public SparkEngine rocksDb() {
        return new SparkEngine(session, context, partitions, true);
    }

    /**
     * For the harness itself.
     *
     * @hidden
     */
    public SparkEngine partitionsUnlessSet(int count) {
        return partitions == 0 ? partitions(count) : this;
    }

    @Override
    public <I, O> Trace<I, O> run(Job<I, O> job, Scenario<I> scenario) {
        if (job.definition() instanceof StreamDefinition<I, O> stream) {
            return play(
                    job,
                    scenario,
                    () -> new StructuredQuery<>(stream.session(session), stream, scenario, partitions, rocksDb));
        }
        DSTREAMS.lock();
        try {
            return play(
                    job,
                    scenario,
                    () -> DStreamQuery.open(context, (DStreamDefinition<?, I, ?, O>) job.definition(), scenario));
        } finally {
            DSTREAMS.unlock();
        }
    }

    private <I, O> Trace<I, O> play(Job<I, O> job, Scenario<I> scenario, Supplier<Query<I, O>> opener) {
        return Playback.play(job, scenario, this, "on real Spark", opener);
    }

    /**
     * Hands over a trace for each scenario, at a fraction of the cost of {@link #run}. Scenarios share a query where
     * their steps and watermarks agree and their rows do not affect one another.
     */
    public <I, O> void runPacked(Job<I, O> job, List<Scenario<I>> scenarios, Consumer<Trace<I, O>> each) {
        if (job.definition().outputKey != null && job.definition().hasKey()) {
            Pack.sort(job, scenarios).forEach(pack -> pack.run(this, each));
        } else {
            ForetoldPack.run(this, job, scenarios, each);
        }
    }
}
