package dev.statekit.harness.dstreams;

import dev.statekit.harness.generate.Scenarios;
import dev.statekit.harness.generate.Text;
import dev.statekit.harness.job.DStreamJob;
import dev.statekit.harness.job.Job;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.spark.api.java.Optional;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.api.java.function.Function4;
import org.apache.spark.api.java.function.PairFunction;
import org.apache.spark.streaming.Durations;
import org.apache.spark.streaming.State;
import org.apache.spark.streaming.StateSpec;
import org.apache.spark.streaming.Time;
import scala.Tuple2;

/** State functions that use every corner of the two operators. None depends on the order within a batch. */
final class AwkwardJobs {
    static final PairFunction<Move, String, Integer> PAIR = move -> new Tuple2<>(move.key(), move.amount());

    record Move(String key, int amount) implements Serializable {}

    private AwkwardJobs() {}

    static Scenarios<Move> scenarios() {
        return Scenarios.of(draft -> new Move(draft.key(), draft.pick(1, 0, -1, 2, 7)))
                .keys(Text.WORDS)
                .withQuietSpells();
    }

    /** Changes its state in place, counts idle calls, and removes keys both when idle and when busy. */
    @SuppressWarnings("NonApiType") // State must be of a serializable class.
    static DStreamJob<String, Move, ArrayList<Long>, Tuple2<String, ArrayList<Long>>> history() {
        Function2<List<Integer>, Optional<ArrayList<Long>>, Optional<ArrayList<Long>>> update = (values, old) -> {
            ArrayList<Long> sums = old.orElse(new ArrayList<>());
            long sum = values.stream().mapToLong(Integer::longValue).sum();
            sums.add(values.isEmpty() ? Long.MIN_VALUE : sum);
            return sum == 3 || Collections.frequency(sums, Long.MIN_VALUE) > 4 ? Optional.empty() : Optional.of(sums);
        };
        return Job.updateStateByKey(PAIR, update).outputKeyedBy(Tuple2::_1);
    }

    static DStreamJob<String, Move, Long, String> counts(long timeoutMillis) {
        return Job.mapWithState(PAIR, counting(timeoutMillis)).outputKeyedBy(row -> row.substring(0, row.indexOf(' ')));
    }

    static DStreamJob<String, Move, Long, Tuple2<String, Long>> snapshots(long timeoutMillis) {
        return Job.stateSnapshots(PAIR, counting(timeoutMillis)).outputKeyedBy(Tuple2::_1);
    }

    static java.util.Optional<Long> someKeys(String key) {
        return key.hashCode() % 3 == 0 ? java.util.Optional.empty() : java.util.Optional.of(key.hashCode() % 9L);
    }

    /** Sometimes updates, removes, only reads, or returns nothing. A timeout of 0 is none. */
    private static StateSpec<String, Integer, Long, String> counting(long timeoutMillis) {
        Function4<Time, String, Optional<Integer>, State<Long>, Optional<String>> function =
                (time, key, value, state) -> {
                    long count = state.exists() ? state.get() : -1;
                    String row = key + " " + count + " at " + time.milliseconds() + " " + value.isPresent();
                    if (state.isTimingOut()) {
                        return count == 2 ? Optional.empty() : Optional.of(row + " timed out");
                    }
                    if (count == 7) {
                        state.remove();
                    } else if (Math.floorMod(key.hashCode() + time.milliseconds() / 100, 7) > 1) {
                        state.update(count + 1);
                    }
                    return count == 3 ? Optional.empty() : Optional.of(row);
                };
        StateSpec<String, Integer, Long, String> spec = StateSpec.function(function);
        return timeoutMillis == 0 ? spec : spec.timeout(Durations.milliseconds(timeoutMillis));
    }
}
