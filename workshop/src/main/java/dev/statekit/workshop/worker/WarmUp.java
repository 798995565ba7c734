package dev.statekit.workshop.worker;

import dev.statekit.harness.generate.Scenarios;
import dev.statekit.harness.generate.Search;
import dev.statekit.harness.job.Job;
import dev.statekit.harness.rules.Rules;
import dev.statekit.specs.chains.Event;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.function.FlatMapGroupsWithStateFunction;
import org.apache.spark.sql.streaming.GroupState;

/** A job of the kit's own for both engines, so that Spark's classes are loaded before a learner waits for them. */
public final class WarmUp implements FlatMapGroupsWithStateFunction<String, Event, Long, String> {
    private static final long serialVersionUID = 1L;

    public static void run() {
        Duration lateness = Duration.ofSeconds(5);
        Job<Event, String> job = Job.flatMapGroups(new WarmUp())
                .keyedBy(Event::getKey)
                .outputKeyedBy(key -> key)
                .eventTime("at", lateness);
        Scenarios<Event> scenarios = Scenarios.of(draft -> new Event(draft.key(), draft.id(), "view", draft.time()))
                .lateness(lateness)
                .upToBatches(9)
                .withReplays()
                .withRestarts();
        Search.over(scenarios).inMemory(job, 1000, Rules.replaysChangeNothing());
        Search.over(scenarios).onSpark(job, 20, Rules.replaysChangeNothing());
    }

    @Override
    public Iterator<String> call(String key, Iterator<Event> events, GroupState<Long> state) {
        if (state.hasTimedOut()) {
            state.remove();
        } else {
            state.update(events.next().getAt().toEpochMilli());
            state.setTimeoutTimestamp(state.getCurrentWatermarkMs() + 10_000);
        }
        return List.of(key).iterator();
    }
}
