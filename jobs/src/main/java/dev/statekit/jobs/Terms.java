package dev.statekit.jobs;

import dev.statekit.jobs.cli.BadInput;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Properties;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;

/**
 * Ties a checkpoint to its input, its gap and its table. Spark would take any other without a word, and then skip
 * records or store them again.
 */
final class Terms {
    private static final String FILE = "statekit.properties";
    /** In the table, where Delta ignores a name with an underscore. A mark, unlike a path, survives a move. */
    private static final String MARKS = "_statekit";

    private final Configuration conf;
    private final StreamOptions job;
    private final Path checkpoint;
    private final Path table;

    private Terms(Configuration conf, StreamOptions job) {
        this.conf = conf;
        this.job = job;
        checkpoint = new Path(job.checkpoint);
        table = new Path(job.table);
    }

    static void settle(SparkSession spark, StreamOptions job, String input) throws IOException {
        Terms terms = new Terms(spark.sparkContext().hadoopConfiguration(), job);
        Properties wanted = new Properties();
        wanted.setProperty("input", input);
        wanted.setProperty("gap", job.gap.toMillis() + "ms");
        // Spark plans a batch before it writes anything, so until then a checkpoint is bound to nothing.
        if (terms.holdsFiles(new Path(terms.checkpoint, "offsets"))) {
            terms.resume(wanted);
        } else {
            terms.begin(wanted);
        }
    }

    private void begin(Properties wanted) throws IOException {
        for (Path folder : new Path[] {checkpoint, table}) {
            if (files(folder).exists(folder)
                    && files(folder).getFileStatus(folder).isFile()) {
                throw new BadInput(folder + " is a file, and must be a folder.");
            }
        }
        boolean isDelta = holdsFiles(new Path(table, "_delta_log"));
        if (isDelta && !job.append) {
            throw new BadInput("The table " + table + " exists, and the checkpoint " + checkpoint + " is new, so the"
                    + " input would be stored a second time. Give the table's own checkpoint or a new table. If the"
                    + " input is new too, add --append.");
        }
        if (!isDelta && holdsFiles(table)) {
            throw new BadInput(table + " holds files and is not a Delta table.");
        }
        String mark = UUID.randomUUID().toString();
        wanted.setProperty("mark", mark);
        files(table).create(new Path(table, MARKS + "/" + mark)).close();
        try (OutputStream out = files(checkpoint).create(new Path(checkpoint, FILE))) {
            wanted.store(out, null);
        }
    }

    private void resume(Properties wanted) throws IOException {
        Path file = new Path(checkpoint, FILE);
        if (!files(file).exists(file)) {
            throw new BadInput(checkpoint + " is the checkpoint of some other query.");
        }
        Properties kept = new Properties();
        try (InputStream in = files(file).open(file)) {
            kept.load(in);
        }
        for (String term : wanted.stringPropertyNames()) {
            if (!wanted.getProperty(term).equals(kept.getProperty(term))) {
                throw new BadInput("The " + term + " of the checkpoint " + checkpoint + " is " + kept.getProperty(term)
                        + ", and this run's is " + wanted.getProperty(term) + ". A change needs a new checkpoint.");
            }
        }
        if (!files(table).exists(new Path(table, MARKS + "/" + kept.getProperty("mark")))) {
            throw new BadInput("The checkpoint " + checkpoint + " wrote to another table than " + table
                    + ", which would" + " lack all that was read so far. Give that table, or a new checkpoint.");
        }
    }

    private boolean holdsFiles(Path folder) throws IOException {
        return files(folder).exists(folder)
                && files(folder).listStatus(folder, path -> !path.getName().matches("[._].*")).length > 0;
    }

    private FileSystem files(Path path) throws IOException {
        return path.getFileSystem(conf);
    }
}
