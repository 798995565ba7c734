package dev.statekit.lessons.expiringtotals;

import dev.statekit.specs.NotStarted;
import dev.statekit.specs.expiringtotals.ExpiringTotalsLesson;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.api.java.Optional;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.streaming.api.java.JavaPairDStream;

/** Keeps a running total for each key, until the key has been idle for too many batches. */
public final class ExpiringTotals implements ExpiringTotalsLesson<ExpiringTotals.Tally> {
    /** One key's state. Add whatever else you need to remember. */
    public record Tally(long total) implements Serializable {}

    @Override
    public Function2<List<Long>, Optional<Tally>, Optional<Tally>> update(int idleLimit) {
        return (amounts, state) -> {
            // TODO: return the key's new state, or Optional.empty() to make Spark forget the key.
            throw new NotStarted();
        };
    }

    @Override
    public long totalOf(Tally state) {
        return state.total();
    }

    @Override
    public JavaPairDStream<String, Long> totals(JavaPairDStream<String, Long> amounts, int idleLimit) {
        return amounts.updateStateByKey(update(idleLimit)).mapValues(Tally::total);
    }
}
