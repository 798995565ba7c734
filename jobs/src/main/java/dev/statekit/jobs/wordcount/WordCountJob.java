package dev.statekit.jobs.wordcount;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.statekit.jobs.cli.BadInput;
import dev.statekit.jobs.internals.SerializedCheckpoint;
import dev.statekit.jobs.internals.SteppedCount;
import dev.statekit.jobs.launch.Guard;
import dev.statekit.jobs.launch.Job;
import dev.statekit.jobs.stream.StopSignal;
import dev.statekit.specs.checkpointrecovery.CheckpointRecoveryLesson;
import dev.statekit.specs.wordcounts.WordCountsLesson;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.UnknownHostException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Adds what the answers count in this run to the totals that earlier runs stored, so the answers may change. */
@Command(name = "word-count", description = "Keeps running totals of words, with the answers to lessons 01 and 04.")
public final class WordCountJob extends Job {
    private static final int CONNECT_MILLIS = 10_000;
    private static final int POLL_MILLIS = 20;

    @Option(names = "--socket", paramLabel = "HOST:PORT", description = "Where to read lines. Default: standard input.")
    @Nullable
    String socket;

    @Option(names = "--checkpoint", required = true, paramLabel = "DIR", description = "Where the job keeps its state.")
    Path checkpoint = Path.of("");

    @Option(names = "--out", required = true, paramLabel = "DIR", description = "Gets the totals when they change.")
    Path output = Path.of("");

    @Option(names = "--interval", paramLabel = "SPAN", description = "The time between batches. Default: 1s.")
    Duration interval = Duration.ofSeconds(1);

    @Override
    public List<Class<?>> answers() {
        return List.of(WordCountsLesson.class, CheckpointRecoveryLesson.class);
    }

    @Override
    public void run(SparkConf conf) throws Exception {
        InetSocketAddress server = socket == null ? null : address(socket);
        if (interval.toMillis() < 100) {
            throw new BadInput("--interval must be 100ms or more, or Spark cannot keep up.");
        }
        FlatMapFunction<String, String> splitter =
                answer(WordCountsLesson.class).splitter();
        // An answer that is not started should say so now, not when the first line is already stored.
        splitter.call("a");
        Guard.requireOutside("--out", output, checkpoint);
        boolean resumes = Files.exists(checkpoint.resolve(Journal.FILE))
                || !SerializedCheckpoint.partsIn(checkpoint).isEmpty();
        if (!resumes) {
            Guard.requireOutside("--checkpoint", checkpoint);
        }
        Path folder = folder("--checkpoint", checkpoint);
        folder("--out", output);
        try (FileChannel lock = FileChannel.open(folder.resolve("lock"), CREATE, WRITE)) {
            if (lock.tryLock() == null) {
                throw new BadInput("Another word count is running on the checkpoint " + checkpoint + ".");
            }
            err().println(resumes ? "Resuming from " + checkpoint + "." : "Starting from zero.");
            try (StopSignal stop = new StopSignal();
                    JavaSparkContext spark = new JavaSparkContext(SteppedCount.withClock(conf));
                    Journal journal = new Journal(folder, spark);
                    SteppedCount answers = new SteppedCount(
                            spark,
                            folder.resolve("spark-scratch").toString(),
                            splitter,
                            answer(CheckpointRecoveryLesson.class));
                    Socket connection = server == null ? null : connect(server)) {
                err().println(
                                connection == null
                                        ? "Reading lines from standard input. Ctrl-D ends it."
                                        : "Reading lines from " + socket + ". Ctrl-C stops.");
                Future<?> reading = read(connection == null ? System.in : connection.getInputStream(), journal);
                count(journal, answers, reading, stop);
            } catch (ExecutionException e) {
                throw e.getCause() instanceof BadInput bad ? bad : e;
            }
        }
    }

    private void count(Journal journal, SteppedCount answers, Future<?> reading, StopSignal stop) throws Exception {
        TotalsFiles files = new TotalsFiles(output, out());
        List<Saved.Total> stored = journal.saved().totals();
        // A kill may have come between the checkpoint and its output.
        if (!journal.saved().outputs().isEmpty()) {
            files.show(journal.saved());
        }
        while (true) {
            long start = System.nanoTime();
            boolean ended = reading.isDone();
            boolean last = ended || stop.received();
            Saved before = journal.saved();
            List<String> pieces = journal.take();
            if (!pieces.isEmpty() || before.outputs().isEmpty()) {
                Map<String, Long> sums = new HashMap<>();
                stored.forEach(row -> sums.put(row.word(), row.total()));
                int tasks = 1 + pieces.stream().mapToInt(String::length).sum() / LineReader.PIECE;
                answers.add(pieces, tasks).forEach(row -> sums.merge(row._1(), row._2(), Long::sum));
                List<Saved.Total> totals = Saved.ranked(sums);
                boolean isNews =
                        !totals.equals(before.totals()) || before.outputs().isEmpty();
                journal.save(totals, isNews ? files.withNext(before.outputs()) : before.outputs());
                if (isNews) {
                    files.show(journal.saved());
                }
            }
            if (last) {
                if (ended) {
                    reading.get();
                }
                err().println((ended ? "The input has ended." : "Stopped.")
                        + " Run the same command to go on from these totals.");
                return;
            }
            while (System.nanoTime() - start < interval.toNanos()
                    && !(reading.isDone() || stop.received() || journal.isFull())) {
                Thread.sleep(POLL_MILLIS);
            }
        }
    }

    /** On a daemon thread, since nothing can interrupt a read of standard input. */
    private static Future<?> read(InputStream bytes, Journal journal) {
        FutureTask<Boolean> reading = new FutureTask<>(() -> {
            new LineReader(bytes, journal).readToEnd();
            return true;
        });
        Thread thread = new Thread(reading, "line-reader");
        thread.setDaemon(true);
        thread.start();
        return reading;
    }

    private static InetSocketAddress address(String text) {
        Matcher parts = Pattern.compile("\\[?([^\\s/\\[\\]]+)]?:(\\d{1,5})").matcher(text);
        int port = parts.matches() ? Integer.parseInt(parts.group(2)) : 0;
        if (port < 1 || port > 65_535) {
            throw new BadInput("--socket " + text + " is not HOST:PORT, as in localhost:9999.");
        }
        return new InetSocketAddress(parts.group(1), port);
    }

    private Socket connect(InetSocketAddress server) throws IOException {
        Socket connection = new Socket();
        try {
            connection.connect(server, CONNECT_MILLIS);
            return connection;
        } catch (IOException e) {
            connection.close();
            String why = e instanceof UnknownHostException ? "there is no such host" : e.getMessage();
            throw new BadInput(
                    "Cannot connect to " + socket + ": " + why + ". Start a server first, as with `nc -lk "
                            + server.getPort() + "`, or leave out --socket and type the lines here.",
                    e);
        }
    }

    private static Path folder(String option, Path path) {
        if (path.toString().matches("\\w{2,}:/.*")) {
            throw new BadInput(option + " must be a plain path on the driver's machine, not a URL.");
        }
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
