package dev.statekit.lessons.wordcounts;

import dev.statekit.specs.wordcounts.WordCountsLesson;
import java.util.regex.Pattern;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.streaming.api.java.JavaDStream;
import org.apache.spark.streaming.api.java.JavaPairDStream;
import scala.Tuple2;

/** Counts the words of each batch. */
public final class WordCounts implements WordCountsLesson {
    /** Without the flag, Java takes only six ASCII characters for white space. */
    private static final Pattern SPACE = Pattern.compile("\\s+", Pattern.UNICODE_CHARACTER_CLASS);

    @Override
    public FlatMapFunction<String, String> splitter() {
        return line -> SPACE.splitAsStream(line).filter(word -> !word.isEmpty()).iterator();
    }

    @Override
    public JavaPairDStream<String, Long> count(JavaDStream<String> lines) {
        return lines.flatMap(splitter())
                .mapToPair(word -> new Tuple2<>(word, 1L))
                .reduceByKey(Long::sum);
    }
}
