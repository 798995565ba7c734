package dev.statekit.jobs.table;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CloseableIterator;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.statekit.jobs.cli.BadInput;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The records of a file under one separator, titles and header included, and empty ones left out. */
final class CsvRecords implements Closeable {
    /**
     * One record.
     *
     * @param width the number of cells up to the last that is not blank
     * @param afterGap whether an empty row comes just before it
     */
    record Line(long number, List<String> cells, int width, boolean afterGap) {}

    private final TextFile file;
    private final Collector collector = new Collector();
    private final CloseableIterator<List<String>> records;

    CsvRecords(TextFile file, char separator) throws IOException {
        this.file = file;
        records = CsvReader.builder()
                .fieldSeparator(separator)
                .skipEmptyLines(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .allowUnclosedQuote(false)
                // Room for the longest cell, even if it is all doubled quotes.
                .maxBufferSize(4 * Limits.CELL_CHARS)
                .build(collector, file.open())
                .iterator();
    }

    @Nullable
    Line next() throws IOException {
        try {
            for (boolean afterGap = false; records.hasNext(); afterGap = true) {
                List<String> cells = records.next();
                int width = cells.size();
                while (width > 0 && cells.get(width - 1).isBlank()) {
                    width--;
                }
                if (width > 0) {
                    return new Line(collector.line(), cells, width, afterGap);
                }
            }
            return null;
        } catch (UncheckedIOException e) {
            throw Objects.requireNonNull(e.getCause());
        } catch (CsvParseException e) {
            throw explain(e.getCause() == null ? e : e.getCause());
        }
    }

    @Override
    public void close() throws IOException {
        records.close();
    }

    /** FastCSV tells its faults apart only by their text. */
    private BadInput explain(Throwable fault) {
        if (fault instanceof BadInput overLimit) {
            return overLimit;
        }
        String text = String.valueOf(fault.getMessage());
        String cause;
        if (text.contains("Unclosed")) {
            cause = "a quote opens a cell and is never closed.";
        } else if (text.contains("after closing quote")) {
            cause = "a quoted cell has text after its closing quote. Close every quote, and write a quote inside a"
                    + " cell as \"\".";
        } else if (text.contains("buffer size")) {
            cause = Limits.CELL_TOO_LONG + " Is a quote never closed?";
        } else {
            cause = TextFile.printable(text);
        }
        return file.error(collector.line(), cause);
    }

    private final class Collector extends AbstractBaseCsvCallbackHandler<List<String>> {
        private List<String> cells = new ArrayList<>();
        private int chars;

        long line() {
            return getStartingLineNumber();
        }

        @Override
        protected void handleBegin(long line) {
            cells = new ArrayList<>(cells.size());
            chars = 0;
        }

        @Override
        protected void handleField(int column, char[] buffer, int offset, int length, boolean quoted) {
            chars += length;
            if (length > Limits.CELL_CHARS) {
                throw file.error(line(), Limits.CELL_TOO_LONG);
            }
            if (chars > Limits.ROW_CHARS) {
                throw file.error(line(), Limits.ROW_TOO_LONG);
            }
            if (column >= Limits.COLUMNS) {
                throw file.error(line(), Limits.TOO_MANY_COLUMNS);
            }
            cells.add(length == 0 ? "" : new String(buffer, offset, length));
        }

        @Override
        protected List<String> buildRecord() {
            return cells;
        }
    }
}
