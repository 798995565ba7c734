package dev.statekit.jobs.chains;

import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.when;

import dev.statekit.jobs.cli.BadInput;
import dev.statekit.jobs.launch.Locations;
import dev.statekit.jobs.stream.Folder;
import dev.statekit.jobs.stream.StreamOptions;
import dev.statekit.specs.chains.ChainStep;
import dev.statekit.specs.chains.Event;
import dev.statekit.specs.kafkapipeline.Reasons;
import io.delta.tables.DeltaTable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.apache.spark.sql.types.StructType;

/** Follows a Delta table of events. Each of its rows is in the table of chains, in the rejects, or waiting. */
final class ChainedTable {
    private static final String REPEATED = "repeated";
    private static final StructType EVENT = StructType.fromDDL("key STRING, id STRING, type STRING, at TIMESTAMP");

    private final SparkSession spark;
    private final StreamOptions job;
    private final Folder checkpoint;
    private final Dataset<Row> events;

    ChainedTable(SparkSession spark, String input, StreamOptions job) throws IOException {
        this.spark = spark;
        this.job = job;
        Configuration hadoop = spark.sparkContext().hadoopConfiguration();
        checkpoint = new Folder(hadoop, new Path(job.checkpoint()));
        if (input.isBlank() || !DeltaTable.isDeltaTable(spark, input)) {
            throw new BadInput(input + " is not a Delta table, so it cannot be followed. For a file, give --out.");
        }
        for (String output : List.of(job.table(), job.rejects(), job.checkpoint())) {
            new Folder(hadoop, new Path(output)).requireOutside(new Folder(hadoop, new Path(input)));
        }
        try {
            events = spark.readStream()
                    .format("delta")
                    // Files are in no order of time, so a backlog that is cut into batches would make events late.
                    .option("maxFilesPerTrigger", Integer.MAX_VALUE)
                    .load(input)
                    .select("key", "id", "type", "at")
                    // The encoder refuses types that would lose something in the casts.
                    .as(Encoders.bean(Event.class))
                    // An event's type is never null, and a row that came out changed would pass for a copy.
                    .selectExpr(
                            "string(key) AS key",
                            "string(id) AS id",
                            "nvl(string(type), '') AS type",
                            "timestamp(at) AS at");
        } catch (Exception e) {
            if (e instanceof AnalysisException wrong) {
                throw new BadInput(
                        input + " needs the text columns key, id and type, and the timestamp at. "
                                + wrong.getSimpleMessage().lines().findFirst().orElse(""),
                        e);
            }
            throw e;
        }
    }

    StreamingQuery start(ChainStep step) throws TimeoutException, IOException {
        upgrade();
        // This clock is kept in the checkpoint, and stands still for a replay.
        Column future = expr("unix_millis(at) > unix_millis(current_timestamp()) + "
                + job.ahead().toMillis());
        Dataset<Row> judged = events.withColumn(
                "reason",
                when(expr("nvl(key, '') = '' OR nvl(id, '') = '' OR at IS NULL"), Reasons.MISSING_FIELD)
                        .when(expr("unix_micros(at) <= 0"), Reasons.BAD_TIME)
                        .when(future, Reasons.FUTURE_TIME));
        // One wild time would make every later event late, so the step sees good rows only.
        Dataset<Event> good = judged.where("reason IS NULL").drop("reason").as(Encoders.bean(Event.class));
        return step.chain(good, job.gap(), job.lateness())
                .select(struct(col("*")).as("chained"))
                .unionByName(judged.select(struct("key", "id", "type", "at").as("event"), col("reason")), true)
                .writeStream()
                .option("checkpointLocation", job.checkpoint())
                .trigger(job.trigger())
                .foreachBatch((Dataset<Row> batch, Long id) -> store(batch, id))
                .start();
    }

    long waiting() throws IOException {
        return waitingAfter(checkpoint.child("commits").numbers().max().orElse(-1), spark)
                .count();
    }

    /**
     * The step drops copies without a word, and its state is its own affair. So the job keeps the rows that went in and
     * have not come out, and when an event comes out, those that are left of it are the copies.
     */
    private void store(Dataset<Row> batch, long id) throws IOException {
        // The step must run once, however many queries use its rows.
        batch.persist();
        Dataset<Row> chained = batch.where("chained IS NOT NULL").select("chained.*");
        Column late = when(expr("unix_micros(event.at) <= " + watermarkOf(id - 1) * 1000), Reasons.LATE);
        Dataset<Row> arrived = batch.where("chained IS NULL")
                .select(col("event.*"), coalesce(col("reason"), late).as("reason"));
        Dataset<Row> rest = waitingAfter(id - 1, batch.sparkSession())
                .unionByName(arrived.where("reason IS NULL").drop("reason"))
                .exceptAll(chained.select("key", "id", "type", "at"))
                .join(
                        chained.select(
                                col("key"), col("id"), col("at"), lit(REPEATED).as("reason")),
                        new String[] {"key", "id", "at"},
                        "left")
                .unionByName(arrived.where("reason IS NOT NULL"))
                .select("key", "id", "type", "at", "reason")
                .persist();
        try {
            // Each state store commits only when its partition is read, and a replay may write nothing.
            if (batch.agg(count("chained")).first().getLong(0) > 0 || id == 0) {
                append(withOwnIds(chained), job.table(), id);
            }
            Dataset<Row> rejects = rest.where("reason IS NOT NULL");
            if (!rejects.isEmpty()) {
                append(rejects, job.rejects(), id);
            }
            rest.where("reason IS NULL")
                    .drop("reason")
                    .write()
                    .mode("overwrite")
                    .parquet(ledger(id).toString());
            // A replay of this batch needs the one before.
            Path stale = new Path(ledger(id - 2).toString());
            stale.getFileSystem(spark.sparkContext().hadoopConfiguration()).delete(stale, true);
        } finally {
            rest.unpersist();
            batch.unpersist();
        }
    }

    /**
     * The step may name a chain by its first event's ID, and the input may use an ID again. Then each chain but the
     * first of that name gets its start added.
     */
    private Dataset<Row> withOwnIds(Dataset<Row> chained) {
        Dataset<Row> rows = chained.withColumn("fresh", lit(true));
        if (DeltaTable.isDeltaTable(spark, job.table())) {
            Dataset<Row> starts = chained.sparkSession()
                    .read()
                    .format("delta")
                    .load(job.table())
                    .where("position = 1")
                    .selectExpr("key", "at", "position", "replace(chainId, " + suffix("at") + ") AS chainId")
                    .join(chained, new String[] {"key", "chainId"}, "semi");
            rows = rows.unionByName(starts, true);
        }
        String starts = "(if(position = 1, at, NULL)) OVER (PARTITION BY key, chainId ORDER BY at)";
        return rows.withColumns(Map.of("start", expr("max" + starts), "first", expr("min" + starts)))
                .where("fresh")
                .withColumn("chainId", expr("if(start > first, chainId || " + suffix("start") + ", chainId)"))
                .drop("fresh", "start", "first");
    }

    private static String suffix(String time) {
        return "'@' || unix_micros(" + time + ")";
    }

    /** A batch's plan has a line for each use of the input. The first release used it once, and had no rejects. */
    private void upgrade() throws IOException {
        Folder offsets = checkpoint.child("offsets");
        for (long id : offsets.numbers().toArray()) {
            List<String> plan = offsets.read(Long.toString(id)).lines().toList();
            if (plan.size() == 3) {
                offsets.write(Long.toString(id), String.join("\n", plan) + "\n" + plan.get(2));
            }
        }
    }

    /** Delta skips a write whose version it has seen from this query. */
    private void append(Dataset<Row> rows, String table, long id) {
        rows.write()
                .format("delta")
                .mode("append")
                .option("txnAppId", spark.sparkContext().getLocalProperty("sql.streaming.queryId"))
                .option("txnVersion", id)
                .save(table);
    }

    private Folder ledger(long id) {
        return checkpoint.child("waiting").child(Long.toString(id));
    }

    private Dataset<Row> waitingAfter(long id, SparkSession session) throws IOException {
        return ledger(id).names().isEmpty()
                ? session.createDataFrame(List.<Row>of(), EVENT)
                : session.read()
                        .schema(EVENT)
                        .parquet(Locations.literal(ledger(id).toString()));
    }

    /** Spark drops, and only counts, each event at or before the watermark in the plan of the batch before. */
    private long watermarkOf(long id) throws IOException {
        String plan = id < 0 ? null : checkpoint.child("offsets").read(Long.toString(id));
        return plan == null ? 0 : Long.parseLong(StringUtils.substringBetween(plan, "\"batchWatermarkMs\":", ","));
    }
}
