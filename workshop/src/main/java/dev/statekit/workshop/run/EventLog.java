package dev.statekit.workshop.run;

import dev.statekit.jobs.table.Table;
import dev.statekit.jobs.table.TimeColumn;
import dev.statekit.specs.chains.Event;
import java.text.Normalizer;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/**
 * A table's rows as events in time order, so that none is late however the file is sorted. An event's ID is its rank
 * by time, key and row: ties within a key keep the file's order, and no other reordering of the file changes an ID.
 */
final class EventLog {
    static final int MOST_ROWS = 50_000_000;
    private static final long SECOND = 1_000_000;

    private final List<Entry> entries;
    private final int keys;
    private final long shift;
    private final int idWidth;

    private record Entry(long micros, String key, int row) {}

    private EventLog(List<Entry> entries, int keys) {
        this.entries = entries;
        this.keys = keys;
        // Spark's watermark starts at 1970, and would drop anything older as late.
        shift = entries.isEmpty() ? 0 : Math.max(0, SECOND - entries.get(0).micros);
        idWidth = Integer.toString(entries.size()).length();
    }

    static EventLog read(Table table, String keyName, TimeColumn times) {
        int keyColumn = table.column(keyName);
        List<Entry> entries = new ArrayList<>();
        Map<String, String> keys = new HashMap<>();
        table.forEachRow(row -> {
            // One file can spell an accent in two ways that look the same.
            String key = Normalizer.normalize(row.get(keyColumn).strip(), Normalizer.Form.NFC);
            if (key.isEmpty()) {
                throw table.error(row, "the key in column \"" + table.columns().get(keyColumn) + "\" is empty.");
            }
            if (entries.size() == MOST_ROWS) {
                throw table.error(row, "this command takes at most " + MOST_ROWS + " rows.");
            }
            Instant time = times.read(row);
            long micros = time.getEpochSecond() * SECOND + time.getNano() / 1000;
            entries.add(new Entry(micros, keys.computeIfAbsent(key, same -> same), entries.size()));
        });
        entries.sort(Comparator.comparingLong(Entry::micros).thenComparing(Entry::key));
        return new EventLog(entries, keys.size());
    }

    int size() {
        return entries.size();
    }

    int keys() {
        return keys;
    }

    List<Event> events(int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(rank -> event(entries.get(rank).key, rank, entries.get(rank).micros))
                .toList();
    }

    /** An event, on a key that no row can have, which moves the watermark past every row. */
    Event closing() {
        return event("", size(), entries.get(size() - 1).micros + SECOND);
    }

    /** The row that an event came from, or -1 for the closing event. */
    int rowOf(String eventId) {
        int rank = Integer.parseInt(eventId, 1, eventId.length(), 10);
        return rank == size() ? -1 : entries.get(rank).row;
    }

    private Event event(String key, int rank, long micros) {
        String id = "e" + StringUtils.leftPad(Integer.toString(rank), idWidth, '0');
        return new Event(key, id, "row", Instant.EPOCH.plus(micros + shift, ChronoUnit.MICROS));
    }
}
