package dev.statekit.specs.loginsessions;

import dev.statekit.harness.rules.Rule;
import dev.statekit.harness.rules.Rules;
import dev.statekit.harness.trace.BatchTrace;
import dev.statekit.harness.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The right result of lesson 05. It leaves free what the lesson leaves free: how soon a session that is over gets
 * reported, and whether the table lists it until then.
 *
 * @param table whether the trace holds the table of open sessions
 */
record SessionModel(long gap, boolean table) implements Rule<Visit, SessionRow> {
    private static final int BATCHES_PER_SWEEP = 10;

    @Override
    public void check(Trace<Visit, SessionRow> trace) {
        Map<String, Session> open = new TreeMap<>();
        for (BatchTrace<Visit, SessionRow> batch : trace.committed()) {
            List<SessionRow> ended = rows(batch, true);
            Rules.requireRows(
                    "A session is over after more than the gap without a visit. It is then reported once, at the latest"
                            + " when its user returns or in the next tenth batch.",
                    trace,
                    batch,
                    advance(open, batch, ended),
                    ended);
            if (table) {
                List<SessionRow> listed = rows(batch, false);
                Rules.requireRows(
                        "In every batch, the table lists every session that is not over, and none that was reported.",
                        trace,
                        batch,
                        open.values().stream()
                                .map(session -> new SessionRow(false, session))
                                .filter(row -> !isOver(row.session(), batch) || listed.contains(row))
                                .toList(),
                        listed);
            }
            Rules.requireRows(
                    "Spark's state holds the users with a session still to report, and no others.",
                    trace,
                    batch,
                    open.keySet().stream().map(user -> "state for " + user).toList(),
                    batch.state().keySet().stream()
                            .map(user -> "state for " + user)
                            .toList());
        }
    }

    /** Applies the batch, and returns the sessions that it should have reported. */
    private List<SessionRow> advance(Map<String, Session> open, BatchTrace<Visit, ?> batch, List<SessionRow> reported) {
        List<SessionRow> due = new ArrayList<>();
        boolean sweep = (batch.id() + 1) % BATCHES_PER_SWEEP == 0;
        Set<String> returning = batch.input().stream().map(Visit::user).collect(Collectors.toSet());
        for (Session session : List.copyOf(open.values())) {
            SessionRow row = new SessionRow(true, session);

            if (isOver(session, batch) && (sweep || returning.contains(session.user()) || reported.contains(row))) {
                due.add(row);
                open.remove(session.user());
            }
        }
        for (Visit visit : batch.input()) {
            open.merge(
                    visit.user(),
                    new Session(visit.user(), batch.clock(), batch.clock(), 1),
                    (old, one) -> new Session(old.user(), old.start(), one.last(), old.visits() + 1));
        }
        return due;
    }

    private boolean isOver(Session session, BatchTrace<?, ?> batch) {
        return batch.clock() - session.last() > gap;
    }

    private static List<SessionRow> rows(BatchTrace<Visit, SessionRow> batch, boolean ended) {
        return batch.output().stream().filter(row -> row.ended() == ended).toList();
    }
}
