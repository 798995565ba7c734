package dev.statekit.alternatives.expiringtotals;

import dev.statekit.specs.expiringtotals.ExpiringTotalsLesson;
import java.util.List;
import org.apache.spark.api.java.Optional;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.streaming.api.java.JavaPairDStream;

/** Lesson 03 with state that is changed in place and counts down, and amounts that are summed before they reach it. */
public final class ExpiringTotals implements ExpiringTotalsLesson<long[]> {
    @Override
    public Function2<List<Long>, Optional<long[]>, Optional<long[]>> update(int idleLimit) {
        return (amounts, state) -> {
            long[] totalAndLives = state.orElse(new long[2]);
            amounts.forEach(amount -> totalAndLives[0] += amount);
            totalAndLives[1] = amounts.isEmpty() ? totalAndLives[1] - 1 : idleLimit;
            return totalAndLives[1] > 0 ? Optional.of(totalAndLives) : Optional.empty();
        };
    }

    @Override
    public long totalOf(long[] state) {
        return state[0];
    }

    @Override
    public JavaPairDStream<String, Long> totals(JavaPairDStream<String, Long> amounts, int idleLimit) {
        return amounts.reduceByKey(Long::sum)
                .updateStateByKey(update(idleLimit), 3)
                .mapValues(state -> state[0]);
    }
}
