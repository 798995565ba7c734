package dev.statekit.jobs.table;

import dev.statekit.jobs.table.CsvRecords.Line;
import dev.statekit.jobs.table.CsvSample.Header;
import java.io.IOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.ObjLongConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A CSV file whose separator and header have been found. */
record CsvFormat(TextFile file, char separator, long headerLine, List<String> columns) implements Format {
    private static final String SEPARATORS = ",;\t";
    private static final Pattern SEP_LINE = Pattern.compile("(?i)\"?sep=([^\"\r\n])\"?[,;\t]*(?:[\r\n]|$)");
    private static final Comparator<Header> LIKELIEST_FIRST = Comparator.<Header>comparingLong(
                    header -> header.line().number())
            .thenComparingLong(Header::misfits)
            .thenComparingInt(header -> -header.line().width());

    static CsvFormat of(TextFile file, String head, List<String> needed) {
        Matcher stated = SEP_LINE.matcher(head);
        List<CsvSample> samples = stated.lookingAt()
                ? List.of(CsvSample.read(file, stated.group(1).charAt(0), 1))
                : SEPARATORS
                        .chars()
                        .mapToObj(c -> CsvSample.read(file, (char) c, 0))
                        .toList();
        if (samples.stream().anyMatch(sample -> sample.lines().isEmpty() && sample.fault() == null)) {
            throw file.error("is empty.");
        }
        Optional<Header> named = byNames(file, samples, needed);
        Header header = named.orElseGet(() -> byShape(file, samples));
        Line line = header.line();
        if (named.isEmpty() && header.mayBeGroups()) {
            throw file.error(
                    line.number(),
                    "this row leaves a column without a name, so the header could be the next row. Name every column, or delete this row.");
        }
        List<String> columns = List.copyOf(line.cells().subList(0, line.width()));
        Set<String> seen = new HashSet<>();
        for (String name : columns) {
            if (!name.isBlank() && !seen.add(name)) {
                throw file.error(line.number(), "two columns are named " + TextFile.quote(name) + ". Rename one.");
            }
        }
        return new CsvFormat(file, header.separator(), line.number(), columns);
    }

    private static Optional<Header> byNames(TextFile file, List<CsvSample> samples, List<String> needed) {
        if (needed.isEmpty()) {
            return Optional.empty();
        }
        List<Header> headers = samples.stream()
                .flatMap(sample -> sample.headerWith(needed).stream())
                .toList();
        return convincing(file, headers).or(() -> headers.stream().min(LIKELIEST_FIRST));
    }

    private static Header byShape(TextFile file, List<CsvSample> samples) {
        List<Header> headers = samples.stream()
                .flatMap(sample -> sample.headerByShape().stream())
                .toList();
        return convincing(file, headers).orElseGet(() -> {
            // A separator that the file does not hold reads anything as one column. Rather show what is wrong.
            Optional<Header> busiest = headers.stream()
                    .max(Comparator.<Header>comparingInt(header -> header.line().width())
                            .thenComparingLong(Header::tooWide)
                            .thenComparingInt(header -> header.line().cells().size()));
            if (busiest.isEmpty() || busiest.get().line().width() == 1) {
                samples.stream()
                        .map(CsvSample::fault)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .ifPresent(fault -> {
                            throw fault;
                        });
            }
            return busiest.orElseThrow();
        });
    }

    private static Optional<Header> convincing(TextFile file, List<Header> headers) {
        List<Header> ranked = headers.stream()
                .filter(Header::isConvincing)
                .sorted(LIKELIEST_FIRST)
                .toList();
        for (int i = 1; i < ranked.size(); i++) {
            Header best = ranked.get(0);
            Header rival = ranked.get(i);
            if (rival.misfits() < best.misfits() || LIKELIEST_FIRST.compare(best, rival) == 0) {
                throw file.error(
                        best.line().number(),
                        "the separator could be " + name(best.separator()) + " or " + name(rival.separator())
                                + ". Say which in a new first line, such as sep=;");
            }
        }
        return ranked.stream().findFirst();
    }

    private static String name(char separator) {
        return separator == '\t' ? "a tab" : "\"" + separator + "\"";
    }

    @Override
    public String source() {
        return file.source();
    }

    @Override
    public void read(ObjLongConsumer<List<String>> row) {
        try (CsvRecords records = new CsvRecords(file, separator)) {
            for (Line line = records.next(); line != null; line = records.next()) {
                if (line.number() > headerLine) {
                    row.accept(fitted(line), line.number());
                }
            }
        } catch (IOException e) {
            throw file.unreadable(e);
        }
        file.requireUnchanged();
    }

    private List<String> fitted(Line line) {
        if (line.width() > columns.size()) {
            throw file.error(
                    line.number(),
                    "the row has " + line.width() + " cells, but the header on line " + headerLine + " has "
                            + columns.size() + ". Put quotes around a cell that holds " + name(separator)
                            + ", give every column a name, or delete line " + headerLine + " if it is a title.");
        }
        List<String> cells = line.cells();
        while (cells.size() < columns.size()) {
            cells.add("");
        }
        return Collections.unmodifiableList(cells.size() == columns.size() ? cells : cells.subList(0, columns.size()));
    }
}
