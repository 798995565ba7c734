package dev.statekit.specs.gaplesssequence;

import static dev.statekit.specs.gaplesssequence.Batch.sale;
import static org.apache.spark.sql.functions.col;

import dev.statekit.delta.CrashPoint;
import dev.statekit.delta.Crashes;
import dev.statekit.delta.Race;
import dev.statekit.delta.Rivals;
import dev.statekit.delta.Writer;
import dev.statekit.delta.generate.Histories;
import dev.statekit.specs.check.About;
import dev.statekit.specs.check.Check;
import dev.statekit.specs.check.FreshAnswer;
import dev.statekit.specs.check.LessonChecks;
import dev.statekit.specs.sequence.Numbered;
import dev.statekit.specs.sequence.Sequencer;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Row;

/** The checks of lesson 11. They read only what was stored and what was returned. */
@About(
        folder = "11-gapless-sequence",
        title = "A gapless sequence on Delta",
        minutes = 75,
        answer = "dev.statekit.lessons.gaplesssequence.GaplessSequence")
public class SequenceChecks extends LessonChecks {
    private static final int MOST_COMMITS = 8;
    private static final int LOSSES = 3;

    private final Supplier<Sequencer> answer;

    public SequenceChecks(Sequencer answer) {
        this.answer = new FreshAnswer<>(answer.getClass());
    }

    @Check(order = 1, points = 2, spark = true)
    public void numbersContinueFromTheStart() {
        try (Race race = new Race()) {
            Books books = books(race, Integer.MAX_VALUE - 2);
            Row common = sale("north", 5, null);
            books.run(Batch.of("empty", 0));
            books.run(Batch.of("first", List.of(common, common, sale("south", 7, "gift"), sale("east", 1, null)), 3));
            books.run(Batch.of("also empty", 0));
            books.run(Batch.of("second", List.of(sale("west", 2, null), common), 1));
            books.audit();
        }
    }

    @Check(order = 2, points = 2, spark = true)
    public void aRepeatedBatchStoresNothing() {
        try (Race race = new Race()) {
            Books books = books(race, 100);
            Batch first = Batch.of("May's day 10", 5);
            books.run(first);
            books.run(Batch.of("May's day 1", 2));
            books.run(Batch.of(first.name(), reversed(first.rows()), 2));
            books.audit();

            List<Row> changed = new ArrayList<>(first.rows());
            changed.set(2, sale(first.name(), 2, "changed"));
            Writer<Long> impostor = race.writer(
                    "the same name, one row changed",
                    spark -> answer.get()
                            .append(Batch.of(first.name(), changed, 2).in(spark), first.name(), books.sequence())
                            .count());
            if (impostor.finish()
                    .thrown()
                    .filter(IllegalArgumentException.class::isInstance)
                    .isEmpty()) {
                impostor.result();
                throw race.failure("A stored name that comes with other rows is an IllegalArgumentException.");
            }
            books.audit();
        }
    }

    @Check(order = 3, points = 2, spark = true)
    public void numbersFollowTheOrderAskedFor() {
        List<Row> rows = List.of(
                sale("b", 9, "x"),
                sale("a", 10, "y"),
                sale("a", 9, "y"),
                sale("c", 100, "x"),
                sale("a", 9, "x"),
                sale("a", 9, null),
                sale("c", 9, "x"),
                sale("a", 10, "x"));
        Numbered once = inOrder(Batch.of("sales", rows, 1));
        Numbered again = inOrder(Batch.of("sales", reversed(rows), 3));
        for (int i = 0; i < rows.size(); i++) {
            if (!once.entries().get(i).equals(again.entries().get(i))) {
                throw new AssertionError("Rows that tie get the same numbers however they arrive. Ordered by amount:"
                        + "\nfrom one partition:             " + once.entries().get(i)
                        + "\nfrom three, in reverse order:   " + again.entries().get(i));
            }
        }
    }

    @Check(order = 4, points = 2, spark = true)
    public void noTaskTakesAllTheRows() {
        LargeBatch.number(answer);
        requireLargestFirst(LargeBatch.number(answer, col("amount").desc()));
    }

    @Check(order = 5, points = 3, spark = true)
    public void aStreamSurvivesAReplayAndANewCheckpoint() throws IOException {
        try (Race race = new Race()) {
            Books books = books(race, 0);
            SalesStream stream = new SalesStream(race, books, answer);
            stream.send(Batch.of("a", 2));
            stream.run("query, batch 0");
            stream.loseCommit(0);
            stream.send(Batch.of("b", 1));
            stream.run("restart: batch 0 again, batch 1");
            stream.startOver();
            stream.send(Batch.of("c", 2));
            stream.run("new checkpoint, batch 0");
            books.audit();
        }
    }

    @Check(order = 6, points = 4, spark = true)
    public void aCrashAtAnyCommitLeavesNoGap() {
        int points = Crashes.atEveryCommit((race, point) -> {
            Books books = books(race, 100);
            Batch first = Batch.of("first", 3);
            if (books.writer(first).crashAt(point).finish().crashed()) {
                books.run(first);
            }
            books.audit();
        });
        try (Race race = new Race()) {
            count(points + crashLaterBatches(books(race, 100)), "crash points");
        }
    }

    @Check(order = 7, points = 4, spark = true)
    public void rivalsNeverShareANumber() {
        // Whether a write is let through may depend on its size, so late writers are now the larger, now the smaller.
        Rivals.atEveryStep((race, rivals) -> {
            Books books = books(race, 0);
            rivals.runUntil(books::hasRows, n -> books.writer(Batch.of("batch " + n, n + 2)));
            books.audit();
        });
        Rivals.atEveryStep((race, rivals) -> {
            Books books = books(race, 0);
            books.run(Batch.of("earlier", 2));
            rivals.run(n -> books.writer(Batch.of("batch " + n, Math.max(1, 64 >> n))));
            books.audit();
        });
        // One retry is not enough: a writer can lose again and again.
        try (Race race = new Race()) {
            Books books = books(race, 0);
            Writer<Numbered> unlucky = books.writer(Batch.of("unlucky", 2));
            for (int n = 1; n <= LOSSES && unlucky.advanceToCommit(); n++) {
                books.run(Batch.of("batch " + n, 1));
            }
            unlucky.finish();
            books.audit();
        }
    }

    @Check(order = 8, points = 2, spark = true)
    public void rivalRunsOfOneBatchStoreItOnce() {
        Rivals.atEveryStep((race, rivals) -> {
            Books books = books(race, 0);
            books.run(Batch.of("earlier", 2));
            rivals.run(n -> books.writer(Batch.of("batch", 3)));
            books.audit();
        });
    }

    @Check(order = 9, points = 2, spark = true)
    public void anyHistoryEndsGapless() {
        histories(1, 2, seed());
    }

    /** A learner waits for one short history. A soak can ask for many long ones. */
    public final void histories(int histories, int rounds, long seed) {
        Histories.forAll(3, rounds).shrinkingFor(Duration.ofSeconds(10)).check(histories, seed, history -> {
            try (Race race = new Race()) {
                Books books = books(race, 0);
                history.play(race, job -> books.writer(Batch.of("batch " + job, 2 + 2 * job)));
                books.audit();
            }
        });
    }

    /** On a table that exists, each crash point has a batch of its own. Others come between a crash and its repeat. */
    private static int crashLaterBatches(Books books) {
        books.run(Batch.of("earlier", 2));
        List<Batch> crashed = new ArrayList<>();
        for (CrashPoint point = CrashPoint.before(1); point.commit() <= MOST_COMMITS; point = point.next()) {
            Batch batch = Batch.of("batch " + (crashed.size() + 1), crashed.size() + 2);
            if (!books.writer(batch).crashAt(point).finish().crashed()) {
                break;
            }
            crashed.add(batch);
        }
        books.peek();
        reversed(crashed).forEach(books::run);
        books.audit();
        return crashed.size();
    }

    private Numbered inOrder(Batch batch) {
        try (Race race = new Race()) {
            Books books = books(race, 0, col("amount").desc());
            Numbered numbered = books.run(batch);
            books.audit();
            requireLargestFirst(numbered);
            return numbered;
        }
    }

    private static void requireLargestFirst(Numbered numbered) {
        for (int i = 1; i < numbered.entries().size(); i++) {
            Numbered.Entry before = numbered.entries().get(i - 1);
            Numbered.Entry after = numbered.entries().get(i);
            if (before.row().getLong(1) < after.row().getLong(1)) {
                throw new AssertionError("Numbers follow the order asked for, here the largest amount first. Amount "
                        + before.row().get(1) + " got " + before.number() + ", and amount "
                        + after.row().get(1)
                        + " got " + after.number() + ".");
            }
        }
    }

    private Books books(Race race, long start, Column... orderBy) {
        return new Books(race, answer, start, orderBy);
    }

    private static <T> List<T> reversed(List<T> list) {
        List<T> reversed = new ArrayList<>(list);
        Collections.reverse(reversed);
        return reversed;
    }
}
