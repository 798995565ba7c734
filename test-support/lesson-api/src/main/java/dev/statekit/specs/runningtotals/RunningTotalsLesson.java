package dev.statekit.specs.runningtotals;

import dev.statekit.specs.totals.Sale;
import java.util.List;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.Optional;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.streaming.api.java.JavaDStream;
import org.apache.spark.streaming.api.java.JavaPairDStream;
import org.apache.spark.streaming.api.java.JavaStreamingContext;

/** What an answer to lesson 02 supplies. */
@SuppressWarnings("deprecation") // Spark has deprecated DStreams as a whole.
public interface RunningTotalsLesson {
    /** From a key's amounts in this batch and its total so far, its new total. */
    Function2<List<Long>, Optional<Long>, Optional<Long>> add();

    /** Makes a new context fit for stateful work. The folder is for Spark to use. */
    void prepare(JavaStreamingContext context, String folder);

    JavaPairDStream<String, Long> wordTotals(JavaDStream<String> words, JavaPairRDD<String, Long> initial);

    JavaPairDStream<String, Long> salesTotals(JavaDStream<Sale> sales, JavaPairRDD<String, Long> initial);
}
