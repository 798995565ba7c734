package dev.statekit.lessons.gaplesssequence;

import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.max;
import static org.apache.spark.sql.functions.min;

import dev.statekit.specs.sequence.Sequence;
import io.delta.tables.DeltaTable;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * How many rows a table has, and the last number among them. Each write notes its end in its commit, because the rows
 * cannot tell that the last of them were deleted, and their numbers would be given out again.
 */
record End(long rows, long last) {
    private static final Pattern NOTE = Pattern.compile("sequence of (\\d+) rows up to (-?\\d+)");

    private record Commit(long version, String operation, boolean append, Optional<End> noted) {}

    End plus(long more) {
        return new End(rows + more, last + more);
    }

    String note() {
        return "sequence of " + rows + " rows up to " + last;
    }

    /** Throws if someone else has removed, added or renumbered rows. */
    static End of(SparkSession spark, Sequence sequence) {
        if (!DeltaTable.isDeltaTable(spark, sequence.table())) {
            return new End(0, sequence.start());
        }
        DeltaTable table = DeltaTable.forPath(spark, sequence.table());
        return commits(table.history(1))
                .get(0)
                .noted
                .orElseGet(() -> checked(spark, sequence, commits(table.history())));
    }

    /** Another program made the newest commit. It does no harm if, like OPTIMIZE, it has left the end where it was. */
    private static End checked(SparkSession spark, Sequence sequence, List<Commit> history) {
        Commit ours = history.stream()
                .filter(commit -> commit.noted.isPresent())
                .findFirst()
                .or(() -> history.stream().filter(Commit::append).findFirst())
                .orElse(history.get(0));
        Optional<End> now = counted(spark, sequence, history.get(0).version);
        Optional<End> given = ours.noted.or(() -> counted(spark, sequence, ours.version));
        if (now.isPresent() && now.equals(given)) {
            return now.get();
        }
        List<String> since = history.stream()
                .filter(commit -> commit.version > ours.version)
                .map(commit -> commit.operation + " in version " + commit.version)
                .toList();
        throw changed(
                sequence,
                given.map(end -> String.join(", ", since) + ". RESTORE it to version " + ours.version
                                + ", or start a new table after number " + end.last)
                        .orElse("its numbers have gaps or repeats. RESTORE it to a version that had none"));
    }

    static IllegalArgumentException changed(Sequence sequence, String how) {
        return new IllegalArgumentException("Another program has changed the rows of " + sequence.table() + ": " + how);
    }

    /** Empty if the numbers do not fit the count. All three come from the statistics in Delta's log. */
    private static Optional<End> counted(SparkSession spark, Sequence sequence, long version) {
        Row all = spark.read()
                .format("delta")
                .option("versionAsOf", version)
                .load(sequence.table())
                .agg(count(lit(1)), min(Sequence.NUMBER), max(Sequence.NUMBER))
                .first();
        if (all.isNullAt(1)) {
            return Optional.of(new End(0, sequence.start())).filter(end -> all.getLong(0) == 0);
        }
        return Optional.of(new End(all.getLong(0), all.getLong(2)))
                .filter(end -> end.last - end.rows + 1 == all.getLong(1));
    }

    /** Newest first. */
    private static List<Commit> commits(Dataset<Row> history) {
        return history.collectAsList().stream()
                .map(row -> new Commit(
                        row.getAs("version"),
                        row.getAs("operation"),
                        "Append"
                                .equals(row.getJavaMap(row.fieldIndex("operationParameters"))
                                        .get("mode")),
                        Optional.ofNullable(row.<String>getAs("userMetadata"))
                                .map(NOTE::matcher)
                                .filter(Matcher::matches)
                                .map(note -> new End(Long.parseLong(note.group(1)), Long.parseLong(note.group(2))))))
                .toList();
    }
}
