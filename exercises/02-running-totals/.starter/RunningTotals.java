package dev.statekit.lessons.runningtotals;

import dev.statekit.specs.NotStarted;
import dev.statekit.specs.runningtotals.RunningTotalsLesson;
import dev.statekit.specs.totals.Sale;
import java.util.List;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.Optional;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.streaming.api.java.JavaDStream;
import org.apache.spark.streaming.api.java.JavaPairDStream;
import org.apache.spark.streaming.api.java.JavaStreamingContext;
import scala.Tuple2;

/** Keeps a running total for each word and for each merchant. */
@SuppressWarnings("deprecation") // Spark has deprecated DStreams as a whole.
public final class RunningTotals implements RunningTotalsLesson {
    @Override
    public Function2<List<Long>, Optional<Long>, Optional<Long>> add() {
        return (amounts, before) -> {
            // TODO 1: return the key's new total. This Optional is Spark's, not java.util's.
            throw new NotStarted();
        };
    }

    @Override
    public void prepare(JavaStreamingContext context, String folder) {
        // TODO 2: give the context what a stateful stream needs. Leave this empty once, and read what Spark says.
        throw new NotStarted();
    }

    @Override
    public JavaPairDStream<String, Long> wordTotals(JavaDStream<String> words, JavaPairRDD<String, Long> initial) {
        return words.mapToPair(word -> new Tuple2<>(word, 1L))
                .updateStateByKey(add(), new HashPartitioner(initial.context().defaultParallelism()), initial);
    }

    @Override
    public JavaPairDStream<String, Long> salesTotals(JavaDStream<Sale> sales, JavaPairRDD<String, Long> initial) {
        // TODO 3: do the same for each merchant's cents.
        throw new NotStarted();
    }
}
