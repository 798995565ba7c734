package dev.statekit.harness.internals;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.streaming.api.java.JavaStreamingContext;

/**
 * What Spark does not tell about a DStream's checkpoint.
 *
 * <pre>{@code
 * boolean recovers = DStreamCheckpoints.latestTime(folder).isPresent();
 * }</pre>
 */
@SuppressWarnings("deprecation") // Spark has deprecated DStreams as a whole.
public final class DStreamCheckpoints {
    private static final Pattern GRAPH = Pattern.compile("checkpoint-(\\d{1,18})(\\.bk)?");
    private static final Pattern BLOCK_LOG = Pattern.compile("log-(\\d{1,18})-\\d+");

    private DStreamCheckpoints() {}

    /**
     * The latest time that a file is named after, if there is a checkpoint. Spark reads its log of received blocks in the
     * order of the names, so a clock must resume after this.
     */
    public static Optional<Long> latestTime(Path folder) {
        return latest(folder, GRAPH)
                .map(graph -> Math.max(
                        graph,
                        latest(folder.resolve("receivedBlockMetadata"), BLOCK_LOG)
                                .orElse(graph)));
    }

    /** A recovered context keeps the interval that it was first made with. */
    public static Duration intervalOf(JavaStreamingContext context) {
        return Duration.ofMillis(context.ssc().graph().batchDuration().milliseconds());
    }

    /** A recovered context keeps writing where it first did, even if it was read from a copy. */
    public static Optional<Path> folderOf(JavaStreamingContext context) {
        return Optional.ofNullable(context.ssc().checkpointDir())
                .map(folder -> Path.of(new org.apache.hadoop.fs.Path(folder).toUri()));
    }

    private static Optional<Long> latest(Path folder, Pattern name) {
        return Stream.ofNullable(folder.toFile().list())
                .flatMap(Arrays::stream)
                .map(name::matcher)
                .filter(Matcher::matches)
                .map(match -> Long.parseLong(match.group(1)))
                .max(Long::compare);
    }
}
