package dev.statekit.harness.job;

import dev.statekit.harness.internals.job.Definition;
import dev.statekit.harness.internals.job.QueryDefinition;
import dev.statekit.harness.internals.value.Rows;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.OutputMode;

/**
 * Any Structured Streaming query. Its keys, lateness and windows are read from its plan. Each setting returns a new job.
 *
 * <pre>{@code
 * Job.query(Encoders.bean(Click.class), clicks -> clicks.groupBy("page").count()).outputMode(OutputMode.Update());
 * }</pre>
 */
public final class QueryJob<I, O> implements Job<I, O> {
    private final QueryDefinition<I, O> definition;

    QueryJob(QueryDefinition<I, O> definition) {
        this.definition = definition;
    }

    /** Append unless set. */
    public QueryJob<I, O> outputMode(OutputMode mode) {
        return with(job -> job.outputMode = mode);
    }

    /** A setting of Spark SQL, such as {@code spark.sql.session.timeZone}, for this job alone. */
    public QueryJob<I, O> setting(String key, String value) {
        Map<String, String> settings = new HashMap<>(definition.settings);
        settings.put(key, value);
        return with(job -> job.settings = settings);
    }

    /** The local session that both engines use, such as one with Delta or your own functions. It is asked for once. */
    public QueryJob<I, O> session(Supplier<SparkSession> session) {
        return with(job -> job.sessions = session);
    }

    /** Called with the rows and number of each batch, and again when the batch is replayed. */
    public QueryJob<I, O> foreachBatch(VoidFunction2<Dataset<O>, Long> function) {
        return with(job -> job.writer = unused -> function);
    }

    /**
     * The same for a function that stores rows. Each run gets a new, empty folder. What is stored there at its end is in
     * the trace, and the rules about replays and restarts compare it too.
     *
     * @param writer from the folder to the function; it is asked again at each restart
     * @param reader reads the folder back
     */
    public QueryJob<I, O> foreachBatch(
            Function<String, VoidFunction2<Dataset<O>, Long>> writer,
            BiFunction<SparkSession, String, Dataset<?>> reader) {
        return with(job -> {
            job.writer = writer;
            job.reader = reader;
        });
    }

    /** How far two doubles may differ and still be the same, as a share of the larger; 1e-10 unless set. */
    public QueryJob<I, O> tolerance(double share) {
        return with(job -> job.rows = new Rows(share));
    }

    /** A few words that reports show beside the job's runs. */
    public QueryJob<I, O> labelled(String label) {
        return with(job -> job.label = label);
    }

    /**
     * For the harness itself.
     *
     * @hidden
     */
    @Override
    public QueryDefinition<I, O> definition() {
        return definition;
    }

    private QueryJob<I, O> with(Consumer<QueryDefinition<I, O>> change) {
        return new QueryJob<>(Definition.changed(definition, change));
    }
}
