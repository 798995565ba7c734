package dev.statekit.harness.rules;

import dev.statekit.harness.internals.evidence.Evidence;
import dev.statekit.harness.internals.evidence.Situation;
import dev.statekit.harness.internals.job.Definition;
import dev.statekit.harness.internals.value.Values;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.scenario.Step;
import dev.statekit.harness.trace.BatchTrace;
import dev.statekit.harness.trace.Trace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The rules by which two runs of one batch must give the same rows. */
final class SameBatches {
    private static final Situation REPLAY = new Situation(Situation.Need.REPLAYS, "was a batch with rows replayed");
    private static final Situation RESTART =
            new Situation(Situation.Need.RESTARTS, "did the job restart after some events, and go on");
    private static final Situation CHOICE =
            new Situation(Situation.Need.NOTHING, "did a batch hold two different events of one key");

    private SameBatches() {}

    static <I, O> void afterReplays(Trace<I, O> trace) {
        List<BatchTrace<I, O>> batches = trace.batches();
        for (int i = 1; i < batches.size(); i++) {
            if (batches.get(i).kind() == BatchTrace.Kind.REPLAY) {
                require(
                        "A batch that runs again must give the same rows.",
                        "Readers already saw the first rows. Use nothing random and no system clock.",
                        trace,
                        batches.get(i),
                        batches.get(i - 1).output());
            }
        }
        requireStoredOnce(trace);
        needReplay(trace);
        Evidence.need(Situation.ROWS, () -> !trace.output().isEmpty());
    }

    /** A sink may store anything, so its rows are judged by what it stores when nothing is replayed. */
    static <I, O> void requireStoredOnce(Trace<I, O> trace) {
        if (trace.stored().isPresent()) {
            needReplay(trace);
            if (trace.committed().size() < trace.batches().size()) {
                requireSameStore("A replay must not change what is stored.", trace, trace.rerun(trace.undisturbed()));
            }
        }
    }

    private static void needReplay(Trace<?, ?> trace) {
        Evidence.need(
                REPLAY,
                () -> trace.batches().stream()
                        .filter(batch -> batch.kind() == BatchTrace.Kind.REPLAY)
                        .anyMatch(batch ->
                                !batch.input().isEmpty() || !batch.output().isEmpty()));
    }

    static <I, O> void afterRestarts(Trace<I, O> trace) {
        List<Step<I>> steps = trace.scenario().steps();
        int[] restarts = IntStream.range(0, steps.size())
                .filter(i -> steps.get(i) instanceof Step.Restart || steps.get(i) instanceof Step.Replay)
                .toArray();
        Evidence.need(
                RESTART,
                () -> Arrays.stream(restarts)
                        .anyMatch(restart -> trace.batches().stream()
                                        .anyMatch(batch -> batch.step() < restart
                                                && !batch.input().isEmpty())
                                && trace.last().step() > restart));
        if (restarts.length > 0) {
            requireLike(
                    "A restart must change nothing.",
                    "The expected rows are those of a run with the same batches and no restart.",
                    trace,
                    trace.undisturbed());
        }
    }

    static <I, O> void inReverse(Trace<I, O> trace) {
        Definition<I, O> job = trace.job().definition();
        Evidence.need(
                CHOICE,
                () -> trace.batches().stream()
                        .flatMap(batch -> batch.admitted().stream()
                                .collect(Collectors.groupingBy(
                                        job::keyOrNone, Collectors.mapping(Values::key, Collectors.toSet())))
                                .values()
                                .stream())
                        .anyMatch(events -> events.size() > 1));
        requireLike(
                "The order of rows within a batch must change nothing.",
                "Spark hands over a key's rows in any order. The expected rows came from the reverse order.",
                trace,
                trace.undisturbed().mapBatches(SameBatches::reversed));
    }

    private static <I, O> void requireLike(String rule, String detail, Trace<I, O> trace, Scenario<I> other) {
        List<BatchTrace<I, O>> batches = trace.committed();
        Trace<I, O> twin = trace.rerun(other);
        for (int i = 0; i < batches.size(); i++) {
            if (batches.get(i).watermark() != twin.batches().get(i).watermark()
                    && !batches.get(i).watermarks().isEmpty()) {
                requireSameEnd(rule, trace, other);
                return;
            }
            require(rule, detail, trace, batches.get(i), twin.batches().get(i).output());
        }
        requireSameStore(rule, trace, twin);
        Evidence.need(Situation.ROWS, () -> !trace.output().isEmpty());
    }

    /** At a restart Spark forgets where each of several watermarks stood, so rows may rightly come later. */
    private static <I, O> void requireSameEnd(String rule, Trace<I, O> given, Scenario<I> other) {
        Trace<I, O> trace = given.rerun(given.scenario().thenEnd());
        Trace<I, O> twin = given.rerun(other.thenEnd());
        if (!Results.hasLateRows(trace) && !Results.hasLateRows(twin) && !Results.areUpdates(trace)) {
            Differences.between(rule, trace, Results.of(twin), Results.of(trace))
                    .ifPresent(violation -> {
                        throw violation.comparedWith(twin);
                    });
            Evidence.need(Situation.ROWS, () -> !trace.output().isEmpty());
        }
    }

    private static void requireSameStore(String rule, Trace<?, ?> trace, Trace<?, ?> twin) {
        Differences.between(
                        rule,
                        trace,
                        twin.stored().orElse(List.of()),
                        trace.stored().orElse(List.of()))
                .ifPresent(violation -> {
                    throw violation.because(
                            "Beside a run with no replay or restart, the foreachBatch function stored the actual rows once"
                                    + " more, and lacks the expected ones. It is called again for a replayed batch, with the same number.");
                });
    }

    private static void require(String rule, String detail, Trace<?, ?> trace, BatchTrace<?, ?> batch, List<?> wanted) {
        Differences.between(rule, trace, wanted, batch.output()).ifPresent(violation -> {
            throw violation.at(batch).because(detail);
        });
    }

    private static <T> List<T> reversed(List<T> items) {
        List<T> reversed = new ArrayList<>(items);
        Collections.reverse(reversed);
        return reversed;
    }
}
