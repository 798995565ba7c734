package dev.statekit.specs.checkpointrecovery;

import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.streaming.Duration;
import org.apache.spark.streaming.api.java.JavaDStream;
import org.apache.spark.streaming.api.java.JavaPairDStream;
import org.apache.spark.streaming.api.java.JavaStreamingContext;

/** What a word count is given when it starts. It is not serializable, so no function on a stream may hold it. */
@SuppressWarnings("deprecation") // Spark has deprecated DStreams as a whole.
public record JobSetup(
        JavaSparkContext spark,
        Duration interval,
        String checkpointFolder,
        Function<JavaStreamingContext, JavaDStream<String>> source,
        Consumer<JavaPairDStream<String, Long>> sink) {
    /** Adds the job's input to a context. */
    public JavaDStream<String> words(JavaStreamingContext context) {
        return source.apply(context);
    }

    /** Makes these totals the job's output. */
    public void publish(JavaPairDStream<String, Long> totals) {
        sink.accept(totals);
    }
}
