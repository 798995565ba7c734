package dev.statekit.specs.wordcounts;

import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.streaming.api.java.JavaDStream;
import org.apache.spark.streaming.api.java.JavaPairDStream;

/** What an answer to lesson 01 supplies. */
public interface WordCountsLesson {
    /** Turns one line into its words. */
    FlatMapFunction<String, String> splitter();

    /** Each word of a batch, with how often that batch holds it. */
    JavaPairDStream<String, Long> count(JavaDStream<String> lines);
}
