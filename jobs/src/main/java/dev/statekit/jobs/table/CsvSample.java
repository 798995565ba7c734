package dev.statekit.jobs.table;

import dev.statekit.jobs.cli.BadInput;
import dev.statekit.jobs.table.CsvRecords.Line;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The first rows of a file under one separator, and which of them is the header. Rows above the header are dropped, so
 * a row is passed over only on good evidence: a wrong refusal can be mended, a lost row would go unseen.
 *
 * @param fault what cut the sample short, which may only mean that the separator is wrong
 */
record CsvSample(char separator, List<Line> lines, @Nullable BadInput fault) {
    private static final int TITLE_ROWS = 50;
    private static final int ROWS = 200;
    private static final Pattern NUMBER_OR_DATE = Pattern.compile("[-+ ]*\\d[-+\\d.,/: TZ]*");

    static CsvSample read(TextFile file, char separator, int afterLine) {
        List<Line> lines = new ArrayList<>();
        try (CsvRecords records = new CsvRecords(file, separator)) {
            long chars = 0;
            Line line;
            while (lines.size() < ROWS && chars < Limits.ROW_CHARS && (line = records.next()) != null) {
                if (line.number() > afterLine) {
                    lines.add(line);
                    chars += line.cells().stream().mapToInt(String::length).sum();
                }
            }
            return new CsvSample(separator, lines, null);
        } catch (BadInput fault) {
            return new CsvSample(separator, lines, fault);
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }

    /** The first row that has the names and the place of a header. */
    Optional<Header> headerWith(List<String> needed) {
        return rows().filter(row -> has(row, needed))
                // One name may also be a value, or a word in a title. Two in one row are no accident.
                .filter(row -> needed.size() > 1 || (coversRowsBelow(row) && isWiderThanRowsAbove(row)))
                .mapToObj(this::headerAt)
                .findFirst();
    }

    /** The first row that looks like a header under titles, or else the very first. */
    Optional<Header> headerByShape() {
        return IntStream.concat(
                        rows().filter(row -> isAllNames(row) && coversRowsBelow(row) && isUnderTitles(row)),
                        rows().limit(1))
                .mapToObj(this::headerAt)
                .findFirst();
    }

    /**
     * A row taken as the header.
     *
     * @param below how many rows of the sample follow it
     * @param unsplit how many of those hold no separator
     * @param tooWide how many of those have more cells than the header
     * @param mayBeGroups whether it looks like merged cells that group the names in the next row
     */
    record Header(char separator, Line line, int below, long unsplit, long tooWide, boolean mayBeGroups) {
        long misfits() {
            return tooWide + (line.width() > 1 ? unsplit : 0);
        }

        /** Whether the separator splits the header, and most rows to match. */
        boolean isConvincing() {
            return line.width() > 1 && 2 * misfits() <= below;
        }
    }

    private Header headerAt(int row) {
        List<Line> below = lines.subList(row + 1, lines.size());
        Line header = lines.get(row);
        return new Header(
                separator,
                header,
                below.size(),
                below.stream().filter(line -> line.cells().size() == 1).count(),
                below.stream().filter(line -> line.width() > header.width()).count(),
                !below.isEmpty() && hasHole(header) && !hasHole(below.get(0)) && isAllNames(row + 1));
    }

    private static boolean hasHole(Line line) {
        return line.cells().stream()
                .limit(line.width())
                .dropWhile(String::isBlank)
                .anyMatch(String::isBlank);
    }

    private IntStream rows() {
        return IntStream.range(0, Math.min(lines.size(), TITLE_ROWS + 1));
    }

    private boolean has(int row, List<String> needed) {
        List<String> cells = lines.get(row).cells();
        return needed.stream()
                .noneMatch(name -> ColumnNames.matches(cells, name).isEmpty());
    }

    /** Rows as narrow as this one that come straight after it do not count: they may be more titles. */
    private boolean coversRowsBelow(int row) {
        int width = lines.get(row).width();
        List<Line> rest = lines.stream()
                .skip(row + 1L)
                .dropWhile(line -> line.width() <= width)
                .toList();
        long wider = rest.stream().filter(line -> line.width() > width).count();
        return wider < 2 || 2 * wider <= rest.size();
    }

    private boolean isWiderThanRowsAbove(int row) {
        return IntStream.range(0, row).allMatch(above -> isNarrower(above, row) || isCaption(above, row));
    }

    private boolean isUnderTitles(int row) {
        if (row == 0) {
            return true;
        }
        boolean setApart =
                lines.get(row).afterGap() || lines.subList(0, row).stream().allMatch(CsvSample::hasOneCell);
        return setApart && isWiderThanRowsAbove(row) && headerAt(row).isConvincing();
    }

    private boolean isNarrower(int above, int row) {
        return lines.get(above).width() < lines.get(row).width();
    }

    /** Such as "Exported,2024-01-02" and an empty row, over a table of two columns. */
    private boolean isCaption(int above, int row) {
        return lines.get(row).afterGap() && !isAllNames(above) && isAllNames(row);
    }

    private boolean isAllNames(int row) {
        // "Smith, Jo" in a file of one column is no header.
        return lines.get(row).cells().stream()
                .filter(cell -> !cell.isBlank())
                .noneMatch(cell -> NUMBER_OR_DATE.matcher(cell).matches() || (row > 0 && cell.startsWith(" ")));
    }

    private static boolean hasOneCell(Line line) {
        return line.cells().stream().filter(cell -> !cell.isBlank()).count() == 1;
    }
}
