package dev.statekit.specs.mergingchains;

import dev.statekit.delta.CrashPoint;
import dev.statekit.delta.Race;
import dev.statekit.delta.RaceFailure;
import dev.statekit.delta.Writer;
import dev.statekit.harness.report.Blame;
import io.delta.tables.DeltaTable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;

/** Plays stories into one table, a batch at a time, and holds the table to the rules after each. */
final class Register {
    private static final String UNKNOWN = "an ID that was never given";
    private static final String NULL = "(null)";

    private final Race race;
    private final Supplier<ChainTable> answer;
    private final List<Story> stories;
    private final String table;

    /** Every ID that the table has shown, with a key that had it. */
    private final Map<String, String> published = new TreeMap<>();

    private Map<String, List<String>> ids = Map.of();
    private Map<String, List<String>> idsBefore = Map.of();
    private int played;

    Register(Race race, Supplier<ChainTable> answer, List<Story> stories) {
        this.race = race;
        this.answer = answer;
        // The first story that breaks a rule is the one shown, so the short ones go first.
        this.stories = stories.stream()
                .sorted(Comparator.comparingLong(
                        story -> story.through(Integer.MAX_VALUE).count()))
                .toList();
        this.table = race.path("chains");
    }

    void playAll() {
        while (stories.stream().anyMatch(story -> story.batches().size() > played)) {
            playNext();
        }
    }

    void playNext() {
        writer("batch " + (played + 1), played).finish().result();
        judgeNext();
    }

    /** Plays the next batch with a crash, and then again. */
    void playNext(CrashPoint point) {
        Writer<String> first =
                writer("batch " + (played + 1), played).crashAt(point).finish();
        if (first.crashed()) {
            read();
            playNext();
        } else {
            first.result();
            judgeNext();
        }
    }

    void replay(int batch) {
        writer("batch " + batch + " again", batch - 1).finish().result();
        idsBefore = ids;
        ids = read();
        for (Story story : stories) {
            if (!shown(story, ids).equals(shown(story, idsBefore))) {
                throw failure(story, "A replay changes nothing. Batch " + batch + " came again and changed the table.");
            }
        }
    }

    void resolveAll() {
        List<String> asked = new ArrayList<>(published.keySet());
        asked.add(UNKNOWN);
        List<Row> rows = new ArrayList<>();
        race.writer("resolve", spark -> {
                    Dataset<Row> frame =
                            spark.createDataset(asked, Encoders.STRING()).toDF("id");
                    rows.addAll(answer.get()
                            .resolve(frame, table)
                            .select("id", "chain_id")
                            .collectAsList());
                    return rows.size() + " rows";
                })
                .finish()
                .result();
        Map<String, List<String>> resolved = byFirstColumn(rows);
        for (Story story : stories) {
            published.forEach((id, key) -> {
                if (shown(story, ids).containsKey(key) && !Objects.equals(resolved.get(id), ids.get(key))) {
                    throw failure(
                            story,
                            "Every ID ever published resolves to its chain's ID of today. " + brief(id)
                                    + " was once the ID of " + key + ", and resolves to "
                                    + resolved.getOrDefault(id, List.of()).stream()
                                            .map(Register::brief)
                                            .toList() + ".");
                }
            });
        }
        if (!published.keySet().containsAll(resolved.keySet())) {
            throw race.failure("resolve has no row for an ID that the table never showed.");
        }
    }

    private Writer<String> writer(String name, int batch) {
        List<Link> links =
                stories.stream().flatMap(story -> story.batch(batch).stream()).toList();
        return race.writer(name, spark -> {
            answer.get().link(Link.frame(spark, links), table);
            return "nothing";
        });
    }

    private void judgeNext() {
        played++;
        idsBefore = ids;
        ids = read();
        Map<String, Set<String>> owners = new HashMap<>();
        for (Story story : stories) {
            for (Set<String> chain : story.chains(played)) {
                String id = idOf(story, chain);
                Set<String> other = owners.put(id, chain);
                if (other != null) {
                    throw failure(
                            story,
                            "Keys that are not linked have different IDs. " + other + " and " + chain + " share one.");
                }
                List<String> oldest = story.founders(chain, played).stream()
                        .flatMap(key -> idsBefore.getOrDefault(key, List.of()).stream())
                        .toList();
                if (!oldest.isEmpty() && !oldest.contains(id)) {
                    throw failure(
                            story,
                            "The oldest chain's ID survives. " + chain + " should have " + brief(oldest.get(0)) + ".");
                }
            }
        }
        if (ids.size() > owners.values().stream().mapToInt(Set::size).sum()) {
            throw race.failure(
                    "The table has a row for each key, and no others. It has a key that no event named, such as null.");
        }
    }

    private String idOf(Story story, Set<String> chain) {
        for (String key : chain) {
            List<String> rows = ids.getOrDefault(key, List.of());
            if (rows.size() != 1 || rows.contains(NULL)) {
                throw failure(story, "Each key has one row, with an ID. " + key + " has " + rows.size() + ".");
            }
        }
        List<String> distinct = chain.stream()
                .flatMap(key -> ids.getOrDefault(key, List.of()).stream())
                .distinct()
                .toList();
        if (distinct.size() > 1) {
            throw failure(
                    story, "Linked keys share an ID. " + chain + " are linked, and have " + distinct.size() + " IDs.");
        }
        return distinct.get(0);
    }

    /** Whatever a reader can see is published, also after a crash. */
    private Map<String, List<String>> read() {
        Map<String, List<String>> now;
        try {
            now = byFirstColumn(race.look(spark -> DeltaTable.isDeltaTable(spark, table)
                    ? spark.read()
                            .format("delta")
                            .load(table)
                            .select("key", "chain_id")
                            .collectAsList()
                    : List.of()));
        } catch (Exception e) {
            throw race.failure("The table holds the strings key and chain_id. Reading them gave " + Blame.explain(e));
        }
        now.forEach((key, shown) -> shown.forEach(id -> published.putIfAbsent(id, key)));
        return now;
    }

    private static Map<String, List<String>> byFirstColumn(List<Row> rows) {
        return rows.stream()
                .collect(Collectors.groupingBy(
                        row -> Objects.toString(row.getString(0), NULL),
                        Collectors.mapping(row -> Objects.toString(row.getString(1), NULL), Collectors.toList())));
    }

    private Map<String, List<String>> shown(Story story, Map<String, List<String>> all) {
        Map<String, List<String>> own = new TreeMap<>();
        story.through(played)
                .flatMap(link -> link.keys().stream())
                .filter(all::containsKey)
                .forEach(key -> own.put(key, all.get(key)));
        return own;
    }

    private RaceFailure failure(Story story, String problem) {
        StringBuilder text = new StringBuilder(problem).append("\n");
        for (int batch = 0; batch < played; batch++) {
            text.append("\nbatch ").append(batch + 1).append(": ").append(story.batch(batch));
        }
        return race.failure(
                text + "\nbefore:  " + brief(shown(story, idsBefore)) + "\nafter:   " + brief(shown(story, ids)));
    }

    private static String brief(Map<String, List<String>> table) {
        return table.entrySet().stream()
                .flatMap(row -> row.getValue().stream().map(id -> row.getKey() + "=" + brief(id)))
                .collect(Collectors.joining(" "));
    }

    private static String brief(String id) {
        return StringUtils.abbreviateMiddle(id, "..", 12);
    }
}
