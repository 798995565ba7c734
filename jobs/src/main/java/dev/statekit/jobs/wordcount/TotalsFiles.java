package dev.statekit.jobs.wordcount;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The output folder. The checkpoint lists the files that the job made there, and it deletes no others. */
final class TotalsFiles {
    private static final int KEPT = 3;
    private static final int PRINTED = 20;

    private final Path folder;
    private final PrintWriter out;
    private long newest;

    TotalsFiles(Path folder, PrintWriter out) throws IOException {
        this.folder = folder;
        this.out = out;
        newest = numbersOf("totals", folder).stream().reduce(0L, Math::max);
    }

    /** The numbers of the files that are named {@code STEM-NUMBER.txt}. */
    static List<Long> numbersOf(String stem, Path folder) throws IOException {
        Pattern name = Pattern.compile(stem + "-([1-9]\\d{0,17})\\.txt");
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> name.matcher(file.getFileName().toString()))
                    .filter(Matcher::matches)
                    .map(match -> Long.parseLong(match.group(1)))
                    .toList();
        }
    }

    /** The list with a time for the next file, which is the greatest even if the machine's clock was set back. */
    List<Long> withNext(List<Long> outputs) {
        newest = Math.max(outputs.stream().reduce(newest, Math::max) + 1, System.currentTimeMillis());
        return Stream.concat(outputs.stream().skip(Math.max(0, outputs.size() - KEPT)), Stream.of(newest))
                .toList();
    }

    /** Follows the checkpoint, and can be repeated, so the next run makes up for a kill in between. */
    void show(Saved saved) throws IOException {
        List<Long> outputs = saved.outputs();
        Path file = file(outputs.get(outputs.size() - 1));
        if (!Files.exists(file)) {
            String text = saved.totals().stream()
                    .map(row -> row.word() + "\t" + row.total() + System.lineSeparator())
                    .collect(Collectors.joining());
            Durable.write(file, text.getBytes(StandardCharsets.UTF_8));
        }
        if (outputs.size() > KEPT) {
            Files.deleteIfExists(file(outputs.get(0)));
        }
        if (!saved.totals().isEmpty()) {
            out.printf(
                    Locale.ROOT, "%nDifferent words: %,d (%s)%n", saved.totals().size(), file);
        }
        // The words come from outside, and a control character could command the terminal.
        saved.totals().stream()
                .limit(PRINTED)
                .forEach(row -> out.printf(
                        Locale.ROOT,
                        "%8d  %s%n",
                        row.total(),
                        StringUtils.abbreviate(row.word(), 100).replaceAll("\\p{Cc}", "?")));
        out.flush();
    }

    private Path file(long time) {
        return folder.resolve("totals-" + time + ".txt");
    }
}
