package dev.statekit.specs.chains;

import dev.statekit.harness.rules.Rule;
import dev.statekit.harness.rules.Rules;
import dev.statekit.harness.trace.Trace;
import java.util.TimeZone;

/** A job can restart on another machine, whose clock is set to another zone. */
public final class Elsewhere {
    private Elsewhere() {}

    public static <I, O> Rule<I, O> givesTheSameRows() {
        return trace -> {
            TimeZone here = TimeZone.getDefault();
            boolean east = here.getRawOffset() > 0;
            Trace<I, O> there;
            TimeZone.setDefault(TimeZone.getTimeZone(east ? "GMT-11:30" : "GMT+13:45"));
            try {
                there = trace.rerun(trace.scenario());
            } finally {
                TimeZone.setDefault(here);
            }
            for (int i = 0; i < trace.batches().size(); i++) {
                Rules.requireRows(
                        "A restart on a machine in another time zone must change nothing.",
                        trace,
                        trace.batches().get(i),
                        there.batches().get(i).output(),
                        trace.batches().get(i).output());
            }
        };
    }
}
