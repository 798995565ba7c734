package dev.statekit.workshop.run;

import dev.statekit.harness.internals.DStreamCheckpoints;
import dev.statekit.harness.internals.ResumingClock;
import dev.statekit.harness.report.Blame;
import dev.statekit.harness.scenario.Times;
import dev.statekit.jobs.cli.BadInput;
import dev.statekit.specs.NotStarted;
import dev.statekit.specs.checkpointrecovery.CheckpointRecoveryLesson;
import dev.statekit.specs.checkpointrecovery.JobSetup;
import dev.statekit.specs.wordcounts.WordCountsLesson;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.fs.FileSystem;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.streaming.Durations;
import org.apache.spark.streaming.api.java.JavaStreamingContext;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code kit run word-count}. */
@Command(name = "word-count", description = "Keeps running totals of words, with the answers to lessons 01 and 04.")
@SuppressWarnings("deprecation") // Spark has deprecated DStreams as a whole.
final class WordCountCommand extends JobCommand {
    private static final Duration USUAL_INTERVAL = Duration.ofSeconds(1);
    private static final Duration SHORTEST_INTERVAL = Duration.ofMillis(100);

    @Option(names = "--socket", paramLabel = "HOST:PORT", description = "Where to read lines. Default: standard input.")
    @Nullable
    String socket;

    @Option(names = "--checkpoint", required = true, paramLabel = "DIR", description = "Where the job keeps its state.")
    Path checkpoint = Path.of("");

    @Option(names = "--out", required = true, paramLabel = "DIR", description = "Gets a text file for each batch.")
    Path output = Path.of("");

    @Option(
            names = "--interval",
            paramLabel = "SPAN",
            description = "The time between batches. Default: the checkpoint's, or 1s.")
    @Nullable
    Duration interval;

    @Override
    List<String> lessons() {
        return List.of("01", "04");
    }

    @Override
    void run(Answers answers) throws Exception {
        SparkConf conf = conf(answers);
        Duration wanted = Objects.requireNonNullElse(interval, USUAL_INTERVAL);
        if (wanted.compareTo(SHORTEST_INTERVAL) < 0) {
            throw new BadInput("--interval must be 100ms or more, or Spark cannot keep up.");
        }
        FlatMapFunction<String, String> splitter =
                answers.of("01", WordCountsLesson.class).splitter();
        // An answer that is not started should say so now, not when the first line is already stored.
        splitter.call("a");
        Path folder = folder("--checkpoint", checkpoint);
        folder("--out", output);
        try (FileChannel lock =
                FileChannel.open(folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            if (lock.tryLock() == null) {
                throw new BadInput("Another word count is running on the checkpoint " + checkpoint + ".");
            }
            Optional<Long> resumed = DStreamCheckpoints.latestTime(folder);
            // A new job begins just before a batch is due, so that it has a checkpoint at once.
            long due = System.currentTimeMillis() / wanted.toMillis() * wanted.toMillis();
            ResumingClock.install(conf, resumed.map(time -> time + 1).orElse(due - 1));
            TotalsReport.sendTo(output, out());
            err().println(resumed.isPresent() ? "Resuming from " + checkpoint + "." : "Starting from zero.");
            try (JavaSparkContext spark = new JavaSparkContext(conf.set(LineReceiver.CHECKPOINT, folder.toString()))) {
                // Hadoop keeps the first local file system that it makes, and getOrCreate would make the default one.
                FileSystem.getLocal(spark.hadoopConfiguration());
                JobSetup setup = new JobSetup(
                        spark,
                        Durations.milliseconds(wanted.toMillis()),
                        folder.toString(),
                        context -> context.receiverStream(new LineReceiver()).flatMap(splitter),
                        TotalsReport::publish);
                try (JavaStreamingContext context =
                        open(answers.of("04", CheckpointRecoveryLesson.class), setup, resumed.isPresent())) {
                    requireSettingsOf(context, folder);
                    stream(context);
                }
            }
        }
    }

    private SparkConf conf(Answers answers) throws IOException {
        SparkConf conf = answers.sparkConf().set("spark.streaming.receiver.writeAheadLog.enable", "true");
        if (socket != null) {
            LineReceiver.address(socket);
            conf.set(LineReceiver.SOCKET, socket);
        } else if (!master.matches("local(\\[.*)?")) {
            throw new BadInput("Executors cannot read this terminal. With --master " + master + ", give --socket.");
        }
        if (master.matches("local(\\[1(,.*)?])?")) {
            throw new BadInput(
                    "--master " + master + " has one core, and reading takes one for itself. Give local[2].");
        }
        int cores = Math.max(2, Runtime.getRuntime().availableProcessors());
        return conf.setMaster(master.replace("[*", "[" + cores));
    }

    private JavaStreamingContext open(CheckpointRecoveryLesson answer, JobSetup setup, boolean resumes) {
        try {
            return answer.open(setup);
        } catch (Exception e) {
            if (!resumes || e instanceof NotStarted) {
                throw e;
            }
            throw new BadInput(
                    "Spark cannot read the checkpoint " + checkpoint + ". It is damaged, was moved, or was"
                            + " written by other code. Undo that, or give a new folder to start from zero. ("
                            + Blame.explain(e) + ")",
                    e);
        }
    }

    private void requireSettingsOf(JavaStreamingContext context, Path folder) {
        Duration actual = DStreamCheckpoints.intervalOf(context);
        if (interval != null && !interval.equals(actual)) {
            throw new BadInput("The checkpoint " + checkpoint + " was made with an interval of " + Times.show(actual)
                    + ", which Spark cannot change. Leave out --interval, or give a new folder.");
        }
        Path written = DStreamCheckpoints.folderOf(context)
                .orElseThrow(() -> new BadInput("The answer to lesson 04 sets no checkpoint folder."));
        if (!written.equals(folder)) {
            throw new BadInput("This checkpoint belongs in " + written + ", and Spark cannot use it anywhere else.");
        }
    }

    private void stream(JavaStreamingContext context) throws InterruptedException {
        InputWatch watch = new InputWatch();
        context.addStreamingListener(watch);
        context.start();
        err().println(
                        socket == null
                                ? "Reading lines from standard input. Ctrl-D ends it."
                                : "Reading lines from " + socket + ". Ctrl-C stops.");
        while (!watch.isDone()) {
            if (context.awaitTerminationOrTimeout(50)) {
                return;
            }
        }
        err().println("The input has ended. Run the same command to go on from these totals.");
    }

    private static Path folder(String option, Path path) {
        try {
            Path folder = Files.createDirectories(path.toAbsolutePath()).toRealPath();
            if (!Files.isWritable(folder)) {
                throw new BadInput(option + " " + path + " cannot be written to.");
            }
            return folder;
        } catch (IOException e) {
            throw new BadInput(option + " " + path + " is not a folder, and cannot be made one.", e);
        }
    }
}
