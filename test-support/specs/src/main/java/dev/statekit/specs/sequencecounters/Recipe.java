package dev.statekit.specs.sequencecounters;

import dev.statekit.delta.LocalDelta;
import dev.statekit.harness.local.LocalSpark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.apache.commons.lang3.Strings;
import org.apache.spark.sql.SparkSession;

/** Runs of the recipe on one new counter, each with a session and an answer of its own. */
final class Recipe {
    private final Supplier<Counters> answer;
    private final Store store;
    private final long start;
    private Path place;

    /** A run that has read the counter and saved its rows, and has yet to write the counter. */
    record Run(Counter counter, long first, long last) {
        Run end() {
            counter.write(last);
            return this;
        }

        String numbers() {
            return first + ".." + last;
        }
    }

    Recipe(Supplier<Counters> answer, Store store, long start) throws IOException {
        this(answer, store, start, newPlace());
    }

    private Recipe(Supplier<Counters> answer, Store store, long start, Path place) {
        this.answer = answer;
        this.store = store;
        this.start = start;
        this.place = place;
    }

    private static Path newPlace() throws IOException {
        Path folder = LocalSpark.scratchFolder("counter");
        // Views share one name space, and the folder's name is unique.
        return Files.createDirectory(folder.resolve("May's books")).resolve("Last_" + folder.getFileName() + "_2");
    }

    /** Another counter in the same folder, whose name is the start of this one's. */
    Recipe neighbour(long start) {
        return new Recipe(answer, store, start, Path.of(Strings.CS.removeEnd(place.toString(), "_2")));
    }

    /** Another counter in the same folder. In its name, %s stands for this one's. */
    Recipe sibling(String name, long start) {
        return new Recipe(answer, store, start, place.resolveSibling(name.formatted(name())));
    }

    String name() {
        return place.getFileName().toString();
    }

    /** The same counter, for runs that give init another value. */
    Recipe startingAt(long start) {
        return new Recipe(answer, store, start, place);
    }

    Run begin(int rows) {
        Counter counter = store.open(answer.get(), LocalDelta.newSession(), place);
        counter.init(start);
        long last = counter.read();
        return new Run(counter, last + 1, last + rows);
    }

    Run run(int rows) {
        return begin(rows).end();
    }

    boolean counterExists() {
        return store.exists(LocalDelta.newSession(), place);
    }

    void restart() throws IOException {
        SparkSession spark = LocalDelta.newSession();
        place = store.restart(spark, place);
    }
}
