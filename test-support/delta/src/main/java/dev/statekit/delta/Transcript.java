package dev.statekit.delta;

import java.util.List;

/**
 * Every writer's steps, in the order in which they happened.
 *
 * <pre>{@code
 * System.out.println(SideBySide.text(race.transcript()));
 * }</pre>
 */
public record Transcript(List<Step> steps) {
    public Transcript {
        steps = List.copyOf(steps);
    }

    /** The writers' names, in the order of their first steps. */
    public List<String> writers() {
        return steps.stream().map(Step::writer).distinct().toList();
    }
}
