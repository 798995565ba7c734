package dev.statekit.lessons.runningtotals;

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
            long total = before.orElse(0L);
            for (long amount : amounts) {
                total = Math.addExact(total, amount);
            }
            return Optional.of(total);
        };
    }

    @Override
    public void prepare(JavaStreamingContext context, String folder) {
        context.checkpoint(folder);
    }

    @Override
    public JavaPairDStream<String, Long> wordTotals(JavaDStream<String> words, JavaPairRDD<String, Long> initial) {
        return totals(words.mapToPair(word -> new Tuple2<>(word, 1L)), initial);
    }

    @Override
    public JavaPairDStream<String, Long> salesTotals(JavaDStream<Sale> sales, JavaPairRDD<String, Long> initial) {
        return totals(sales.mapToPair(sale -> new Tuple2<>(sale.merchant(), sale.cents())), initial);
    }

    private JavaPairDStream<String, Long> totals(
            JavaPairDStream<String, Long> amounts, JavaPairRDD<String, Long> initial) {
        return amounts.updateStateByKey(
                add(), new HashPartitioner(initial.context().defaultParallelism()), initial);
    }
}
