package dev.statekit.delta;

import java.util.List;

/**
 * Every writer's steps, in the order in which they happened.
 *
 * <pre>{@code
 * race.transcript().steps().forEach(step -> System.out.println(step.label()));
 * }</pre>
 */
public record Transcript(List<Step> steps) {
    public Transcript {
        steps = List.copyOf(steps);
    }
}
