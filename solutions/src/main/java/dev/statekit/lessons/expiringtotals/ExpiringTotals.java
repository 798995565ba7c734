package dev.statekit.lessons.expiringtotals;

import dev.statekit.specs.expiringtotals.ExpiringTotalsLesson;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.api.java.Optional;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.streaming.api.java.JavaPairDStream;

/** Keeps a running total for each key, until the key has been idle for too many batches. */
public final class ExpiringTotals implements ExpiringTotalsLesson<ExpiringTotals.Tally> {
    /** A key's total, and how many batches in a row have brought it no value. */
    public record Tally(long total, int idleBatches) implements Serializable {}

    @Override
    public Function2<List<Long>, Optional<Tally>, Optional<Tally>> update(int idleLimit) {
        return (amounts, state) -> {
            Tally before = state.orElse(new Tally(0, 0));
            if (!amounts.isEmpty()) {
                return Optional.of(new Tally(amounts.stream().reduce(before.total(), Math::addExact), 0));
            }
            int idle = before.idleBatches() + 1;
            return idle >= idleLimit ? Optional.empty() : Optional.of(new Tally(before.total(), idle));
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
