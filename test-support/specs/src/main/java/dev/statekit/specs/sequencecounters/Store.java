package dev.statekit.specs.sequencecounters;

import io.delta.tables.DeltaTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.sql.SparkSession;

/** The three places for a counter. A counter is named by a path, of which the view uses the last part. */
enum Store {
    VIEW("temp view"),
    FILE("file"),
    TABLE("Delta table");

    private final String title;

    Store(String title) {
        this.title = title;
    }

    Counter open(Counters answer, SparkSession spark, Path place) {
        return switch (this) {
            case VIEW -> answer.inView(spark, viewName(place));
            case FILE -> answer.inFile(place);
            case TABLE -> answer.inTable(spark, place.toString());
        };
    }

    boolean exists(SparkSession spark, Path place) {
        return switch (this) {
            case VIEW -> spark.catalog().tableExists("global_temp." + viewName(place));
            case FILE -> Files.isRegularFile(place);
            case TABLE -> DeltaTable.isDeltaTable(spark, place.toString());
        };
    }

    /**
     * Leaves only what outlives an application: views go, and files turn up at a path that no static field has seen.
     *
     * @return the counter's new place
     */
    Path restart(SparkSession spark, Path place) throws IOException {
        if (this == VIEW) {
            spark.catalog().dropGlobalTempView(viewName(place));
            return place;
        }
        return Files.move(place, place.resolveSibling(place.getFileName() + "_moved"));
    }

    private static String viewName(Path place) {
        return place.getFileName().toString();
    }

    @Override
    public String toString() {
        return title;
    }
}
