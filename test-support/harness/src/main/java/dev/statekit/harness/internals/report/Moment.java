package dev.statekit.harness.internals.report;

import dev.statekit.harness.internals.value.Rows;
import dev.statekit.harness.scenario.Step;
import dev.statekit.harness.scenario.Times;
import dev.statekit.harness.trace.BatchTrace;
import dev.statekit.harness.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One entry of a timeline, in text or in a picture. */
public sealed interface Moment<I, O> {

    /** Something told in a line: a move of the clock, batches that changed nothing or, if {@code restart}, a new start of the job. */
    record Between<I, O>(String words, boolean restart) implements Moment<I, O> {}

    /** A batch that ran; {@code marked} if the rule broke in it. */
    record Ran<I, O>(BatchTrace<I, O> batch, boolean marked) implements Moment<I, O> {}

    /** The batch that stopped the query. */
    record Stopped<I, O>(List<I> input) implements Moment<I, O> {}

    /** The steps and batches in order, with batches that did nothing told in a line. With no crash, pass -1. */
    @SuppressWarnings("ReferenceEquality") // Two runs of a batch can be equal, and only one is marked.
    static <I, O> List<Moment<I, O>> of(Trace<I, O> trace, @Nullable BatchTrace<?, ?> marked, int crashedStep) {
        List<Moment<I, O>> moments = new ArrayList<>();
        List<Step<I>> steps = trace.scenario().steps();
        List<BatchTrace<I, O>> batches = trace.batches();
        int next = 0;
        int foldedFrom = 0;
        int foldedUpTo = -1;
        for (int index = 0; index < steps.size(); index++) {
            Step<I> step = steps.get(index);
            if (step instanceof Step.Wait<I> wait) {
                moments.add(new Between<>("the clock moves " + Times.show(wait.duration()), false));
            } else if (step instanceof Step.Watermark<I> to) {
                moments.add(new Between<>("the scenario raises the watermark: " + Times.show(to.time()), false));
            } else if (step instanceof Step.Restart) {
                moments.add(new Between<>("the job restarts from its checkpoint", true));
            } else if (step instanceof Step.Replay && next > 0) {
                int lost = batches.get(next - 1).id();
                moments.add(new Between<>("the job dies before it commits batch " + lost + ", and restarts", true));
            }
            int first = next;
            while (next < batches.size() && batches.get(next).step() == index) {
                BatchTrace<I, O> batch = batches.get(next++);
                BatchTrace<I, O> before = next > 1 ? batches.get(next - 2) : null;
                if (batch != marked && (repeats(batch, before) || isDull(batch, before))) {
                    if (foldedUpTo == moments.size()) {
                        moments.remove(moments.size() - 1);
                    } else {
                        foldedFrom = batch.id();
                    }
                    moments.add(folded(foldedFrom, batch));
                    foldedUpTo = moments.size();
                } else {
                    moments.add(new Ran<>(batch, batch == marked));
                }
            }
            if (index == crashedStep) {
                moments.add(new Stopped<>(
                        next == first && step instanceof Step.Batch<I> batch ? batch.events() : List.of()));
                break;
            }
        }
        return moments;
    }

    /** A long run of empty batches would push the cause off the screen. */
    private static boolean repeats(BatchTrace<?, ?> batch, @Nullable BatchTrace<?, ?> before) {
        return before != null
                && batch.kind() == BatchTrace.Kind.DATA
                && batch.input().isEmpty()
                && batch.state().keySet().equals(before.state().keySet())
                && Rows.DEFAULT.same(batch.output(), before.output());
    }

    private static <I, O> Moment<I, O> folded(int from, BatchTrace<I, O> last) {
        String which = from == last.id() ? "batch " : "batches " + from + " to ";
        String out = last.output().isEmpty() ? "nothing" : "the same";
        String idle = last.kind() == BatchTrace.Kind.IDLE ? " (no data: Spark runs it for timeouts)" : "";
        return new Between<>(which + last.id() + idle + ": nothing in, " + out + " out", false);
    }

    private static boolean isDull(BatchTrace<?, ?> batch, @Nullable BatchTrace<?, ?> before) {
        return batch.kind() == BatchTrace.Kind.IDLE
                && batch.output().isEmpty()
                && before != null
                && batch.state().equals(before.state());
    }
}
