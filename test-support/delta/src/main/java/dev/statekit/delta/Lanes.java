package dev.statekit.delta;

import java.util.ArrayList;
import java.util.List;

/** Puts writers that overlap side by side, for text and pictures alike. */
final class Lanes {
    /** A step in its column; {@code first} if it is its writer's first. */
    record Placed(int column, Step step, boolean first) {}

    private Lanes() {}

    /** A writer takes the first free column and frees it at its end, so a long history stays narrow. */
    static List<Placed> of(Transcript transcript) {
        List<Placed> placed = new ArrayList<>();
        List<String> owners = new ArrayList<>();
        Step previous = null;
        for (Step step : transcript.steps()) {
            boolean first = !owners.contains(step.writer());
            if (first) {
                if (!owners.contains("")) {
                    owners.add("");
                }
                owners.set(owners.indexOf(""), step.writer());
            }
            int column = owners.indexOf(step.writer());
            if (!step.equals(previous)) {
                placed.add(new Placed(column, step, first));
            }
            if (step instanceof Step.Returned || step instanceof Step.Threw || step instanceof Step.Crashed) {
                owners.set(column, "");
            }
            previous = step;
        }
        return placed;
    }
}
