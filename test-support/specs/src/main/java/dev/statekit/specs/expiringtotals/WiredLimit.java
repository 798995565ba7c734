package dev.statekit.specs.expiringtotals;

import dev.statekit.harness.trace.StateEntry;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.spark.streaming.Time;
import org.apache.spark.streaming.dstream.DStream;
import org.apache.spark.streaming.dstream.StateDStream;
import scala.Function2;
import scala.Option;
import scala.Tuple2;
import scala.Tuple3;
import scala.collection.Iterator;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** Real Spark would take hours to reach a large limit, so this calls the function that the wiring gave it. */
final class WiredLimit {
    private WiredLimit() {}

    /** Plays idle batches from a key's state. A stream with no single {@code updateStateByKey} has nothing to call. */
    @SuppressWarnings("unchecked") // The type of the field, with the learner's types left open.
    static void require(int limit, DStream<?> totals, List<StateEntry> held) throws IllegalAccessException {
        List<DStream<?>> steps = upstream(totals)
                .filter(StateDStream.class::isInstance)
                .distinct()
                .toList();
        if (steps.size() != 1 || held.size() != 1) {
            return;
        }
        var update = (Function2<Time, Iterator<Tuple3<?, Seq<?>, Option<?>>>, Iterator<Tuple2<?, ?>>>)
                FieldUtils.readField(steps.get(0), "updateFunc", true);
        Seq<?> noAmounts = CollectionConverters.asScala(List.of()).toList();
        Object key = held.get(0).key();
        Object state = held.get(0).value();
        for (int idle = 1; idle <= limit; idle++) {
            Iterator<Tuple2<?, ?>> kept =
                    update.apply(new Time(idle), Iterator.single(new Tuple3<>(key, noAmounts, Option.apply(state))));
            if (kept.hasNext() == (idle == limit)) {
                throw new AssertionError(
                        "Broken rule: A key leaves in the batch that makes as many idle batches in a row as the limit."
                                + "\n\nWith a limit of " + limit
                                + ", the function that totals gives to updateStateByKey "
                                + (idle == limit ? "kept" : "dropped") + " a key in idle batch " + idle
                                + ".\nDoes the limit reach it unchanged, and can the state count that far?");
            }
            state = idle < limit ? kept.next()._2() : null;
        }
    }

    private static Stream<DStream<?>> upstream(DStream<?> stream) {
        return Stream.concat(
                Stream.of(stream),
                CollectionConverters.asJava(stream.dependencies()).stream().flatMap(WiredLimit::upstream));
    }
}
