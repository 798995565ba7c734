package dev.statekit.harness.scenario;

import dev.statekit.harness.internals.value.Values;

/**
 * An event for one input of a job that has several of its type. Where the types differ, the event alone will do.
 *
 * <pre>{@code
 * Scenario<Object> scenario = Scenario.of(Input.of(0, "left"), Input.of(1, "right"));
 * }</pre>
 *
 * @param index counts the job's inputs from 0
 */
public record Input(int index, Object event) {
    public Input {
        if (index < 0) {
            throw new IllegalArgumentException("Inputs count from 0, not " + index);
        }
    }

    public static Input of(int index, Object event) {
        return new Input(index, event);
    }

    @Override
    public String toString() {
        return "input " + index + ": " + Values.show(event);
    }
}
