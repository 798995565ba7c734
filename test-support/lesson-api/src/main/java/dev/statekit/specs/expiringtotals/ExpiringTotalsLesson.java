package dev.statekit.specs.expiringtotals;

import java.util.List;
import org.apache.spark.api.java.Optional;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.streaming.api.java.JavaPairDStream;

/**
 * What an answer to lesson 03 supplies.
 *
 * @param <S> the state, which is the learner's choice
 */
public interface ExpiringTotalsLesson<S> {
    /** From a key's amounts in this batch and its state so far, its new state or none. */
    Function2<List<Long>, Optional<S>, Optional<S>> update(int idleLimit);

    /** Reads the total out of a state. */
    long totalOf(S state);

    /** The two above as a stream: in every batch, each key that has not expired, with its total. */
    JavaPairDStream<String, Long> totals(JavaPairDStream<String, Long> amounts, int idleLimit);
}
