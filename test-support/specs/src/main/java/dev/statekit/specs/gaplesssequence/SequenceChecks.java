package dev.statekit.specs.gaplesssequence;

import static dev.statekit.specs.gaplesssequence.Batch.sale;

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
import dev.statekit.specs.sequence.Sequence;
import dev.statekit.specs.sequence.Sequencer;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.sql.Row;

/** The checks of lesson 11. They read only what was stored and what was returned. */
@About(
        folder = "11-gapless-sequence",
        title = "A gapless sequence on Delta",
        minutes = 75,
        answer = "dev.statekit.lessons.gaplesssequence.GaplessSequence")
public class SequenceChecks extends LessonChecks {
    private static final int MOST_COMMITS = 8;
    /** Beyond what a double can count in ones. */
    private static final long PAST_DOUBLE = (1L << 53) + 1;

    /** Nine batch names that are alike as numbers, hashes, patterns or file names, or but for case or a space. */
    private static final List<String> ALIKE = List.of("7", "007", "Aa", "BB", "aa ", "aa", "a/", "a_", "");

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
            books.run(Batch.of("first", List.of(common, common, sale("south", 7, "gift"), sale(null, null, null)), 3));
            books.run(Batch.of("also empty", 0));
            books.run(Batch.of("second", List.of(sale("west", 2, null), common), 1));
            books.audit();
        }
    }

    @Check(order = 2, points = 2, spark = true)
    public void aRepeatedBatchStoresNothing() {
        try (Race race = new Race()) {
            Books books = new Books(race, answer, PAST_DOUBLE, Impostors.SCHEMA);
            String name = "sales/".repeat(50) + "May's \\ day 1";
            Batch first = Batch.of(name + "0", Impostors.ROWS, 3);
            books.run(first);
            books.run(Batch.of(name, List.of(Impostors.sale("east", 1, null)), 1));
            books.run(first.rearranged());
            for (Impostors.Change change : Impostors.changes()) {
                books.requireRefused(Batch.of(first.name(), change.rows(), 1), change);
            }
            books.audit();
        }
    }

    /** The two tables lie side by side, and have nothing else to do with each other. */
    @Check(order = 3, points = 2, spark = true)
    public void numbersFollowTheOrderAskedFor() {
        List<Row> rows = new ArrayList<>(Impostors.together());
        rows.addAll(List.of(
                Impostors.sale("a", 10, "x"),
                Impostors.sale("a", 9, "x"),
                Impostors.sale("A", 9, "x"),
                Impostors.sale("a", 9, "X"),
                Impostors.sale("main", 9, "x"),
                Impostors.sale("z", 9, "x"),
                Impostors.sale("a", -1, "x")));
        Batch batch = Batch.of("sales", rows, 1);
        try (Race race = new Race()) {
            List<Row> once = inOrder(race, batch, "sales 2", 0);
            List<Row> again = inOrder(race, batch.rearranged(), "sales", 100);
            for (int i = 0; i < rows.size(); i++) {
                if (!once.get(i).equals(again.get(i))) {
                    throw new AssertionError("Rows that tie get the same numbers however they arrive. Row " + (i + 1)
                            + " is\nfrom one partition:           " + once.get(i)
                            + "\nfrom two, in reverse order:   " + again.get(i));
                }
            }
        }
    }

    @Check(order = 4, points = 2, spark = true)
    public void noTaskTakesAllTheRows() {
        LargeBatch.number(answer, List.of());
        LargeBatch.number(answer, Books.ORDER);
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
                books.run(first.rearranged());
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
            Batch earlier = Batch.of("earlier", 2);
            books.run(earlier);
            // Writer 0 takes no step until the others have ended, so it can be a repeat, which costs less.
            rivals.run(n -> books.writer(n == 0 ? earlier : Batch.of("batch " + n, Math.max(1, 128 >> n))));
            books.audit();
        });
        // Rule 5's eight losses. Of ten attempts, the ninth wins, and the tenth may only find that it did.
        try (Race race = new Race()) {
            Books books = books(race, 0);
            Writer<Numbered> unlucky = books.writer(Batch.of("unlucky", 2));
            books.run(Batch.of(ALIKE.get(0), 1));
            for (String name : ALIKE.subList(1, ALIKE.size())) {
                if (!unlucky.advanceToCommit()) {
                    unlucky.result();
                }
                books.run(Batch.of(name, 1));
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
            Batch batch = Batch.of("batch", 3);
            rivals.run(n -> books.writer(n % 2 == 0 ? batch : batch.rearranged()));
            books.audit();
        });
        try (Race race = new Race()) {
            Books books = books(race, 0);
            books.requireOneWinner(
                    Batch.of("batch", List.of(sale("north", 1, null)), 1),
                    Batch.of("batch", List.of(sale("south", 1, null)), 1));
            books.audit();
        }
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
        Collections.reverse(crashed);
        crashed.forEach(batch -> books.run(batch.rearranged()));
        books.audit();
        return crashed.size();
    }

    private List<Row> inOrder(Race race, Batch batch, String table, long start) {
        Books books = new Books(race, answer, new Sequence(race.path(table), start, Books.ORDER), Impostors.SCHEMA);
        Numbered numbered = books.run(batch);
        books.audit();
        return numbered.rows();
    }

    private Books books(Race race, long start) {
        return new Books(race, answer, start, Batch.SCHEMA);
    }
}
