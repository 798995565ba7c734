package dev.statekit.jobs.stream;

import dev.statekit.jobs.cli.BadInput;
import io.delta.tables.DeltaTable;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Ties a checkpoint to its input, its gap and its two tables. Spark would take any other without a word, and then skip
 * records or store them again. Nothing is written until {@link #audit} has found all in order.
 */
public final class Terms {
    private static final String FILE = "statekit.properties";
    /** In a table, where Delta ignores a name with an underscore. A mark, unlike a path, survives a move. */
    private static final String MARKS = "_statekit";

    private static final String INPUT_ID = "inputId";
    private static final String BATCH = "batch";

    private final SparkSession spark;
    private final StreamOptions job;
    private final Folder checkpoint;
    private final Folder table;
    private final Folder rejects;
    private final Folder losses;
    private final Properties terms = new Properties();
    private final Properties written = new Properties();

    private Terms(SparkSession spark, StreamOptions job) {
        this.spark = spark;
        this.job = job;
        Configuration conf = spark.sparkContext().hadoopConfiguration();
        checkpoint = new Folder(conf, new Path(job.checkpoint));
        table = new Folder(conf, new Path(job.table));
        rejects = new Folder(conf, new Path(job.rejects()));
        losses = table.child(MARKS).child("_lost");
    }

    public static Terms settle(SparkSession spark, StreamOptions job, String input) throws IOException {
        Terms settled = new Terms(spark, job);
        settled.requireApart();
        settled.terms.setProperty("input", input);
        settled.terms.setProperty("gap", job.gap.toMillis() + "ms");
        // Until Spark has noted where the input starts, a checkpoint is bound to nothing.
        if (settled.newestBatch() >= 0 || settled.checkpoint.has("sources/0/0")) {
            settled.resume();
        } else {
            settled.begin();
        }
        return settled;
    }

    public Folder checkpoint() {
        return checkpoint;
    }

    /** What the job has noted under this name, now or in an earlier run. */
    public synchronized Optional<String> noted(String name) {
        return Optional.ofNullable(terms.getProperty(name));
    }

    /** The next audit makes the note last. */
    public synchronized void note(String name, String value) {
        terms.setProperty(name, value);
    }

    /** What tells the input from another of its name, if the job has noted that. */
    public Optional<String> inputId() {
        return noted(INPUT_ID);
    }

    /** Refuses input that another checkpoint has stored in the table. */
    public void learnInputId(String id) throws IOException {
        Folder marks = table.child(MARKS);
        for (String other : marks.names()) {
            Properties mark = marks.readProperties(other);
            if (!other.equals(mark())
                    && id.equals(mark.getProperty(INPUT_ID))
                    && terms.getProperty("input").equals(mark.getProperty("input"))
                    && Long.parseLong(mark.getProperty(BATCH)) >= 0
                    && rowsOf(table).isPresent()) {
                throw new BadInput("Another checkpoint has read this very input into " + table + ", so it would be"
                        + " stored a second time. Give that checkpoint, or a new table.");
            }
        }
        note(INPUT_ID, id);
    }

    /** Refuses to go on, unless the user accepts the loss. Then a file in the table keeps its description. */
    public void lose(String what, String remedy) throws IOException {
        if (!job.acceptLoss) {
            throw refusal(what, remedy);
        }
        // Named by its text, so that a run that is killed and repeated records it once.
        String name = UUID.nameUUIDFromBytes((mark() + what).getBytes(StandardCharsets.UTF_8)) + ".txt";
        losses.write(name, what + "\nAccepted at " + Instant.now() + ".\n");
    }

    /** The refusal that {@link #lose} makes, for a loss that comes to light while the job runs. */
    public BadInput refusal(String what, String remedy) {
        return new BadInput(what + "\n" + remedy + " To go on without them, run once with --accept-loss, which records"
                + " the loss in " + losses + ".");
    }

    /** Refuses tables that lack what the job wrote to them, and records how far they have come. */
    public synchronized void audit() throws IOException {
        inspect("table", table, false);
        inspect("rejects", rejects, false);
        note(BATCH, Long.toString(newestBatch()));
        if (!terms.equals(written)) {
            table.child(MARKS).write(mark(), terms);
            if (!written.containsKey("rejects")) {
                rejects.child(MARKS).write(mark(), "");
            }
            checkpoint.write(FILE, terms);
            written.putAll(terms);
        }
    }

    public Optional<Dataset<Row>> rowsOf(Folder folder) {
        return Optional.of(folder.toString())
                .filter(path -> DeltaTable.isDeltaTable(spark, path))
                .map(spark.read().format("delta")::load);
    }

    public Folder table() {
        return table;
    }

    public Folder rejects() {
        return rejects;
    }

    /** The figures of a progress line. */
    String totals() throws IOException {
        long rows = rowsOf(table).map(Dataset::count).orElse(0L);
        Optional<Row> rejected = rowsOf(rejects)
                .map(all -> all.selectExpr("count_if(reason != 'late')", "count_if(reason = 'late')")
                        .first());
        int lost = losses.names().size();
        return String.format(
                        Locale.ROOT,
                        "rows %,d, rejects %,d, late %,d",
                        rows,
                        rejected.map(counts -> counts.getLong(0)).orElse(0L),
                        rejected.map(counts -> counts.getLong(1)).orElse(0L))
                + (lost == 0 ? "" : ", accepted losses " + lost + " (in " + losses + ")");
    }

    private void requireApart() throws IOException {
        List<Folder> folders = List.of(table, rejects, checkpoint);
        for (int one = 0; one < folders.size(); one++) {
            folders.get(one).requireOutside(folders.get((one + 1) % 3));
            folders.get(one).requireOutside(folders.get((one + 2) % 3));
        }
    }

    private void begin() throws IOException {
        if (checkpoint.names().stream().anyMatch(List.of("word-count.json", "receivedBlockMetadata")::contains)
                || checkpoint.has("_delta_log")) {
            throw new BadInput(checkpoint + " is a table, or another job's checkpoint.");
        }
        for (Folder folder : List.of(table, rejects)) {
            boolean holdsFiles = !folder.names().isEmpty();
            boolean isDelta = !folder.child("_delta_log").names().isEmpty();
            if (isDelta && !job.append) {
                throw new BadInput("The table " + folder + " exists, and the checkpoint " + checkpoint + " is new, so"
                        + " the input would be stored a second time. Give the table's own checkpoint or a new table."
                        + " If the input is new too, add --append.");
            }
            if (!isDelta && holdsFiles) {
                throw new BadInput(folder + " holds files and is not a Delta table.");
            }
        }
        note("mark", UUID.randomUUID().toString());
        requireRejectsColumns();
    }

    private void resume() throws IOException {
        if (!checkpoint.has(FILE)) {
            throw new BadInput(checkpoint + " is the checkpoint of some other query.");
        }
        written.putAll(checkpoint.readProperties(FILE));
        for (String term : terms.stringPropertyNames()) {
            if (!terms.getProperty(term).equals(written.getProperty(term))) {
                throw new BadInput("The " + term + " of the checkpoint " + checkpoint + " is "
                        + written.getProperty(term) + ", and this run's is " + terms.getProperty(term)
                        + ". A change needs a new checkpoint.");
            }
        }
        terms.putAll(written);
        if (!table.child(MARKS).has(mark())) {
            throw new BadInput("The checkpoint " + checkpoint + " wrote to another table than " + table
                    + ", which would lack all that was read so far. Give that table, or a new checkpoint.");
        }
        if (Long.parseLong(table.child(MARKS).readProperties(mark()).getProperty(BATCH, "-1")) > newestBatch()) {
            throw new BadInput("The checkpoint " + checkpoint + " is an older copy than its table " + table
                    + ", and would store records again. Give the newest copy, or restore the tables with it.");
        }
        requireRejectsColumns();
        inspect("table", table, true);
        inspect("rejects", rejects, true);
    }

    private void requireRejectsColumns() {
        if (rowsOf(rejects)
                .filter(rows -> !List.of(rows.columns()).contains("reason"))
                .isPresent()) {
            throw new BadInput(rejects + " is not a table of rejects: it has no column named reason.");
        }
    }

    private void inspect(String role, Folder folder, boolean atStart) throws IOException {
        Edition now = Edition.of(spark, folder);
        Optional<Edition> earlier = noted(role).map(Edition::parse);
        if (earlier.isPresent()) {
            boolean marked = !written.containsKey(role) || folder.child(MARKS).has(mark());
            Optional<String> harm = marked
                    ? now.harmSince(earlier.get(), spark, folder)
                    : Optional.of("was deleted, or is not the one that the checkpoint wrote to");
            if (harm.isPresent()) {
                String what = "The " + (folder.equals(table) ? "" : "rejects ") + "table " + folder + " " + harm.get()
                        + ", so it lacks rows that the checkpoint " + checkpoint + " stored.";
                String remedy = "Put it back, or start over with a new checkpoint and new tables.";
                // A table that went back would give its numbers out again.
                if (folder.equals(table) && !(marked && now.follows(earlier.get()))) {
                    throw new BadInput(what + " " + remedy);
                }
                if (!atStart) {
                    throw refusal(what, remedy);
                }
                lose(what + " It was last seen as " + earlier.get() + ".", remedy);
                written.remove(role);
            }
        }
        note(role, now.toString());
    }

    private long newestBatch() throws IOException {
        return checkpoint.child("offsets").numbers().max().orElse(-1);
    }

    private String mark() {
        return terms.getProperty("mark");
    }
}
