package dev.statekit.workshop.run;

import dev.statekit.local.WholeFile;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.streaming.api.java.JavaPairDStream;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Saves each batch's totals as a text file, and prints them when they have changed. */
final class TotalsReport {
    private static final int PRINTED = 20;

    /** A checkpoint would keep a field of the job's functions from the first run, so they look here. */
    private static volatile @Nullable TotalsReport current;

    private final Path folder;
    private final PrintWriter out;
    private List<Tuple2<String, Long>> printed = List.of();

    private TotalsReport(Path folder, PrintWriter out) {
        this.folder = folder;
        this.out = out;
    }

    static void sendTo(Path folder, PrintWriter out) {
        current = new TotalsReport(folder, out);
    }

    static void publish(JavaPairDStream<String, Long> totals) {
        totals.foreachRDD((rows, time) -> Objects.requireNonNull(current).report(time.milliseconds(), rows.collect()));
    }

    private void report(long time, List<Tuple2<String, Long>> rows) throws IOException {
        List<Tuple2<String, Long>> totals = rows.stream()
                .sorted(Comparator.<Tuple2<String, Long>>comparingLong(row -> -row._2())
                        .thenComparing(Tuple2::_1))
                .toList();
        // A batch that runs again replaces its own file, and a kill leaves no half of one.
        Path file = folder.resolve("totals-" + time + ".txt");
        WholeFile.write(
                file,
                totals.stream()
                        .map(row -> row._1() + "\t" + row._2() + System.lineSeparator())
                        .collect(Collectors.joining()));
        if (!totals.equals(printed)) {
            printed = totals;
            out.printf(Locale.ROOT, "%nDifferent words: %,d (%s)%n", totals.size(), file);
            // The words come from outside, and a control character could command the terminal.
            totals.stream()
                    .limit(PRINTED)
                    .forEach(row -> out.printf(
                            Locale.ROOT,
                            "%8d  %s%n",
                            row._2(),
                            StringUtils.abbreviate(row._1(), 100).replaceAll("\\p{Cc}", "?")));
            out.flush();
        }
    }
}
