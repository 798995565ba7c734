package dev.statekit.specs.sequencecounters;

import dev.statekit.delta.LocalDelta;
import dev.statekit.harness.local.LocalSpark;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Supplier;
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

    Recipe(Supplier<Counters> answer, Store store, long start) {
        this.answer = answer;
        this.store = store;
        this.start = start;
        Path folder = LocalSpark.scratchFolder("counter");
        // Views share one name space, and the folder's name is unique.
        this.place = folder.resolve(folder.getFileName());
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
