package dev.statekit.jobs.pipeline;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.statekit.jobs.stream.Terms;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * The first release noted neither the topic's ID nor the rejects table. Before such a checkpoint adopts them, the
 * records that it has read must bear that out: each is in the table, in the rejects, or new enough to be waiting.
 */
record Upgrade(SparkSession spark, Map<String, String> source, Terms terms, PrintWriter out) {
    void check(Offsets done, Map<Integer, Long> floors) throws IOException {
        if (done.batch() < 0) {
            return;
        }
        out.println("The checkpoint does not know its topic's ID yet. Holding the tables against the topic, once.");
        ObjectMapper json = new ObjectMapper();

        Map<Integer, Long> until = new TreeMap<>(floors);
        done.read().forEach((partition, offset) -> until.merge(partition, offset, Math::max));
        String plan = terms.checkpoint().read("offsets/" + done.batch());
        long watermark = json.readTree(plan.substring(plan.indexOf('{')))
                .required("batchWatermarkMs")
                .asLong();
        Dataset<Row> unaccounted = spark.read()
                .format("kafka")
                .options(source)
                .option("startingOffsets", json.writeValueAsString(Map.of(done.topic(), floors)))
                .option("endingOffsets", json.writeValueAsString(Map.of(done.topic(), until)))
                .option("failOnDataLoss", false)
                .load()
                .withColumn("id", expr("get_json_object(string(value), '$.id')"))
                .withColumn("at", expr("try_cast(get_json_object(string(value), '$.at') AS TIMESTAMP)"))
                .where("coalesce(unix_millis(at), -1) < " + watermark);
        unaccounted = without(unaccounted, terms.rowsOf(terms.table()), "id");
        unaccounted = without(unaccounted, terms.rowsOf(terms.rejects()), "topic", "partition", "offset");
        List<Row> ranges = unaccounted
                .groupBy("partition")
                .agg(expr("format_string('%n  partition %d, %d among offsets %d to %d',"
                        + " partition, count(*), min(offset), max(offset))"))
                .orderBy(col("partition"))
                .collectAsList();
        if (!ranges.isEmpty()) {
            terms.lose(
                    "The checkpoint is past records of " + done.topic() + " that are neither in " + terms.table()
                            + " nor in the rejects table " + terms.rejects() + ":"
                            + String.join(
                                    "",
                                    ranges.stream().map(row -> row.getString(1)).toList()),
                    "A table was deleted, replaced or is not the checkpoint's own, or the topic was made again."
                            + " Give the right ones, or a new checkpoint.");
        }
    }

    private static Dataset<Row> without(Dataset<Row> records, Optional<Dataset<Row>> table, String... columns) {
        return table.map(rows -> records.join(rows, columns, "anti")).orElse(records);
    }
}
