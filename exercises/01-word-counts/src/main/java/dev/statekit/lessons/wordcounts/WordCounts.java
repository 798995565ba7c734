package dev.statekit.lessons.wordcounts;

import dev.statekit.specs.NotStarted;
import dev.statekit.specs.wordcounts.WordCountsLesson;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.streaming.api.java.JavaDStream;
import org.apache.spark.streaming.api.java.JavaPairDStream;
import scala.Tuple2;

/** Counts the words of each batch. */
public final class WordCounts implements WordCountsLesson {
    @Override
    public FlatMapFunction<String, String> splitter() {
        return line -> {
            // TODO 1: return an iterator over the words of the line. To see a check fail, first try:
            //   return java.util.Arrays.asList(line.split(" ")).iterator();
            throw new NotStarted();
        };
    }

    @Override
    public JavaPairDStream<String, Long> count(JavaDStream<String> lines) {
        return addUp(lines.flatMap(splitter()).mapToPair(word -> new Tuple2<>(word, 1L)));
    }

    /** Takes one pair (word, 1) for each word in the batch. */
    static JavaPairDStream<String, Long> addUp(JavaPairDStream<String, Long> ones) {
        // TODO 2: return one pair for each different word, with the sum of its ones.
        throw new NotStarted();
    }
}
