package dev.statekit.harness.job;

import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.scenario.Values;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** What every kind of job does with its initial state. */
final class InitialState {
    private InitialState() {}

    static <K, S> Map<K, S> of(List<K> keys, Function<K, Optional<S>> stateOfKey) {
        Map<K, S> found = new LinkedHashMap<>();
        keys.forEach(key -> stateOfKey.apply(key).ifPresent(value -> found.put(key, value)));
        return found;
    }

    /** The keys of the scenario's events and of the initial state. */
    static <I> Set<Object> keys(Job<I, ?> job, Scenario<I> scenario, Optional<? extends Map<?, ?>> initial) {
        Set<Object> used = new HashSet<>();
        scenario.events().forEach(event -> used.add(job.keyOf(event)));
        initial.ifPresent(map -> map.keySet().forEach(key -> used.add(Values.identity(key))));
        return used;
    }
}
