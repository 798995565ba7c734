package dev.statekit.specs.sequencecounters;

import dev.statekit.delta.Crashes;
import dev.statekit.delta.LocalDelta;
import dev.statekit.specs.check.About;
import dev.statekit.specs.check.Check;
import dev.statekit.specs.check.FreshAnswer;
import dev.statekit.specs.check.LessonChecks;
import dev.statekit.specs.sequence.Numbered;
import dev.statekit.specs.sequence.Sequence;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The checks of lesson 10: each store keeps the promises that it can. */
@About(
        folder = "10-sequence-counters",
        title = "Sequence counters in a view, a file and a table",
        minutes = 30,
        answer = "dev.statekit.lessons.sequencecounters.SequenceCounters")
public class CounterChecks extends LessonChecks {
    /** Past what an int can hold, and what a double can count in ones. */
    private static final long LARGE = 10_000_000_000_000_001L;

    /** What a draft, a backup or a lock of the file %s is often called. Each can be another counter's name. */
    private static final List<String> SIBLINGS = Stream.of(
                    "tmp", "temp", "new", "next", "draft", "part", "partial", "pending", "staging", "swp", "bak", "old",
                    "lock")
            .flatMap(word ->
                    Stream.of("%s.", ".%s.", "%s_", "%s-", ".", "", "counter.").map(start -> start + word))
            .toList();

    private static final String LINE = "%-13s%-16s%-16s%-16s%s%n";

    private final Supplier<Counters> answer;

    public CounterChecks(Counters answer) {
        this.answer = new FreshAnswer<>(answer.getClass());
    }

    @Check(order = 1, points = 3, spark = true)
    public void rowsGetTheNextNumbers() {
        SparkSession spark = LocalDelta.newSession();
        requireNumbered("4 rows in 2 partitions", spark.range(0, 4, 1, 2).toDF(), 0);
        requireNumbered(
                "5 rows, some equal or null, in 4 uneven partitions",
                spark.range(0, 12, 1, 4).where("id IN (0, 6, 7, 8, 11)").selectExpr("nullif(id % 2, 1) AS id"),
                LARGE);
        spark.conf().set("spark.sql.shuffle.partitions", 3);
        requireNumbered(
                "3,000 rows with columns of many names and types, in 12 partitions",
                spark.range(0, 3000, 1, 12)
                        .selectExpr(
                                "map('size', id % 2) AS tags",
                                "nullif(id % 5, 0) AS value",
                                "if(id % 3 = 0, NULL, elt(int(id % 3), ' 007', '')) AS `Unit price`",
                                "timestamp_micros(id % 7) AS `sold.at`",
                                "cast(id % 2 / 8 AS DECIMAL(9, 3)) AS index",
                                "array(id % 2) AS count",
                                "named_struct('tags', map(id % 2, 'x')) AS nested"),
                Integer.MAX_VALUE - 1000);
        requireNumbered("no rows, and only a map column", spark.range(0).selectExpr("map(id, id) AS id"), 7);
    }

    @Check(order = 2, points = 2, spark = true)
    public void aViewLastsAsLongAsTheApplication() throws IOException {
        requirePromises(Store.VIEW, LARGE + 1);
    }

    @Check(order = 3, points = 2, spark = true)
    public void aFileSurvivesARestart() throws IOException {
        requirePromises(Store.FILE, 43);
        Recipe recipe = new Recipe(answer, Store.FILE, 0);
        List<Recipe> others =
                SIBLINGS.stream().map(name -> recipe.sibling(name, 500)).toList();
        others.forEach(other -> other.begin(0));
        recipe.run(3);
        for (Recipe other : others) {
            if (!other.counterExists() || other.startingAt(0).begin(0).first() != 501) {
                throw new AssertionError("Counters in different places are independent. Using the counter "
                        + recipe.name() + " destroyed the counter " + other.name()
                        + " beside it. A scratch file needs a name that no other file has.");
            }
        }
    }

    @Check(order = 4, points = 2, spark = true)
    public void aTableSurvivesARestart() throws IOException {
        requirePromises(Store.TABLE, 43);
    }

    @Check(order = 5, points = 2, spark = true)
    public void aCrashLeavesTheTableOldOrNew() {
        Crashes.atEveryCommit((race, point) -> {
            AtomicBoolean initEnded = new AtomicBoolean();
            race.writer("init(100), write(103)", spark -> {
                        Counter counter = answer.get().inTable(spark, race.path("counter"));
                        counter.init(100);
                        initEnded.set(true);
                        counter.write(103);
                        return "nothing";
                    })
                    .crashAt(point)
                    .finish();
            // Another start tells a counter that was lost from one that was kept.
            long value = race.writer("init(0), read()", spark -> {
                        Counter counter = answer.get().inTable(spark, race.path("counter"));
                        counter.init(0);
                        return counter.read();
                    })
                    .finish()
                    .result();
            if (!(value == 100 || value == 103 || (value == 0 && !initEnded.get()))) {
                throw race.failure(
                        "After a crash the table holds the old value or the new one. It held " + value + ".");
            }
        });
    }

    /** Prints what each store survives. Only a second run is demanded of all three. */
    @Check(order = 6, points = 1, spark = true)
    public void everyStoreSurvivesASecondRun() throws IOException {
        StringBuilder table = new StringBuilder("\nWhat the recipe survives, in runs of 3 rows:\n\n");
        table.append(LINE.formatted("", "second run", "restart", "crash", "rival writer"));
        for (Store store : Store.values()) {
            Recipe recipe = new Recipe(answer, store, 0);
            Recipe.Run first = recipe.run(3);
            Recipe.Run second = recipe.run(3);
            require(store, "init(0), then a second run of 3 rows", 4, second);
            recipe.restart();
            Recipe.Run crashed = recipe.begin(3);
            Recipe.Run afterCrash = recipe.run(3);
            Recipe.Run overtaken = recipe.begin(3);
            Recipe.Run rival = recipe.begin(3);
            table.append(LINE.formatted(
                    store,
                    verdict(first, second),
                    verdict(second, crashed),
                    verdict(crashed, afterCrash),
                    verdict(overtaken, rival)));
        }
        System.out.println(table);
    }

    private static String verdict(Recipe.Run earlier, Recipe.Run later) {
        return later.first() == earlier.last() + 1 ? "survives" : later.numbers() + " twice";
    }

    private void requireNumbered(String input, Dataset<Row> rows, long last) {
        Dataset<Row> result = answer.get().number(rows, last);
        List<String> columns = new ArrayList<>(List.of(rows.columns()));
        columns.add(Sequence.NUMBER);
        if (result.columns().length != columns.size()
                || !List.of(result.columns()).containsAll(columns)) {
            throw new AssertionError("Numbering adds the column tno, and no other. Given " + input + ":\nexpected: "
                    + columns + "\nactual:   " + List.of(result.columns()));
        }
        Numbered numbered = Numbered.collect(result, rows.columns());
        List<Row> given = rows.collectAsList();
        if (numbered.rows().size() != given.size()
                || !Numbered.surplus(given, numbered.rows()).isEmpty()) {
            throw new AssertionError("Numbering keeps every row. Given " + input + ":\nmissing: "
                    + StringUtils.abbreviate(
                            Numbered.surplus(given, numbered.rows()).toString(), 200) + "\nextra:   "
                    + StringUtils.abbreviate(
                            Numbered.surplus(numbered.rows(), given).toString(), 200));
        }
        if (!numbered.follow(last)) {
            throw new AssertionError("Rows get the numbers after the last, with no gap. Given " + input
                    + ":\nexpected: " + (last + 1) + ".." + (last + given.size()) + "\nactual:   " + numbered);
        }
    }

    private void requirePromises(Store store, long afterRestart) throws IOException {
        Recipe recipe = new Recipe(answer, store, LARGE);
        String story = "init(" + LARGE + ")";
        Recipe.Run first = recipe.begin(2);
        require(store, story, LARGE + 1, first);
        if (!recipe.counterExists()) {
            throw new AssertionError("init creates the counter in the " + store + " that was named. There is none.");
        }
        first.end();
        Recipe other = recipe.neighbour(0);
        require(store, "init(0) of a second counter", 1, other.begin(0));
        require(
                store,
                "init(0) and init(7) of a second counter",
                1,
                other.startingAt(7).begin(0));
        story += ", 2 rows, init again";
        require(store, story, LARGE + 3, recipe.run(3));
        story += ", 3 rows";
        long seen = first.counter().read();
        if (seen != LARGE + 5) {
            throw new AssertionError("read() asks the " + store + " each time. Another run wrote " + (LARGE + 5)
                    + ", and the first run's counter still read " + seen + ".");
        }
        first.counter().write(42);
        recipe.restart();
        require(store, story + ", write(42), a restart, init again", afterRestart, recipe.begin(1));
    }

    private static void require(Store store, String story, long next, Recipe.Run run) {
        if (run.first() != next) {
            throw new AssertionError(
                    "Numbers continue from what the " + store + " holds, and init never resets it.\nAfter " + story
                            + ":\nexpected next: " + next + "\nactual next:   " + run.first());
        }
    }
}
