package dev.statekit.specs.mergingchains;

import dev.statekit.delta.CrashPoint;
import dev.statekit.delta.Race;
import dev.statekit.delta.RaceFailure;
import dev.statekit.delta.Step;
import dev.statekit.delta.Writer;
import dev.statekit.harness.internals.report.Blame;
import dev.statekit.specs.gaplesssequence.TaskLoad;
import io.delta.tables.DeltaTable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Plays stories into one table, a batch at a time, and holds the table to the rules after each. */
final class Register {
    private static final String UNKNOWN = "an ID that was never given";
    private static final String NULL = "(null)";

    /** A table whose keys take this much room stands for one that does not fit on the driver. */
    static final int LARGE_BYTES = 1_000_000;

    /** Longer keys only fill the table. */
    private static final int LONGEST_ASKED = 400;

    private final Race race;
    private final Supplier<ChainTable> answer;
    private final List<Story> stories;
    private final String name;
    private final String table;

    /** Every ID that the table has shown, with a key that had it. */
    private final Map<String, String> published = new TreeMap<>();

    private Map<String, List<String>> ids = Map.of();
    private Map<String, List<String>> idsBefore = Map.of();
    private int played;
    private int stepsRead;

    Register(Race race, Supplier<ChainTable> answer, List<Story> stories) {
        this(race, answer, stories, "shop's chains");
    }

    private Register(Race race, Supplier<ChainTable> answer, List<Story> stories, String name) {
        this.race = race;
        this.answer = answer;
        // The first story that breaks a rule is the one shown, so the short ones go first.
        this.stories = stories.stream()
                .sorted(Comparator.comparingLong(
                        story -> story.through(story.batches().size())
                                .limit(100)
                                .toList()
                                .toString()
                                .length()))
                .toList();
        this.name = name;
        this.table = race.path(name);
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

    /** The IDs that the keys get in another table beside this one, where no link joins them. */
    Set<String> idsIfUnlinked() {
        Register other =
                new Register(race, answer, stories.stream().map(Story::unlinked).toList(), "unlinked");
        other.playAll();
        return other.published.keySet();
    }

    /** Asks for each published ID, and for these others, the keys, and text that is nearly an ID. */
    void resolveAll(Set<String> others) {
        Map<String, String> known = new TreeMap<>(published);
        known.values().removeIf(key -> key.length() > LONGEST_ASKED);
        Set<String> unknown = new TreeSet<>(others);
        unknown.add(UNKNOWN);
        known.forEach(
                (id, key) -> unknown.addAll(List.of(key, id + " ", StringUtils.swapCase(id), StringUtils.chop(id))));
        unknown.removeAll(published.keySet());
        List<String> asked =
                Stream.concat(known.keySet().stream(), unknown.stream()).toList();
        List<Row> rows = new ArrayList<>();
        writer(
                        "resolve",
                        true,
                        spark -> rows.addAll(answer.get()
                                .resolve(
                                        spark.createDataset(asked, Encoders.STRING())
                                                .toDF("id"),
                                        table)
                                .select("id", "chain_id")
                                .collectAsList()))
                .finish()
                .result();
        Map<String, List<String>> resolved = byFirstColumn(rows);
        for (Story story : stories) {
            Set<String> own = story.firstTicks().keySet();
            known.forEach((id, key) -> {
                if (own.contains(key) && !Objects.equals(resolved.get(id), ids.get(key))) {
                    throw failure(
                            story,
                            "Every ID ever published resolves to its chain's ID of today. " + brief(id)
                                    + " was once the ID of " + Link.show(key) + ", and resolves to "
                                    + resolved.getOrDefault(id, List.of()).stream()
                                            .map(Register::brief)
                                            .toList() + ".");
                }
            });
        }
        resolved.keySet().removeAll(known.keySet());
        for (String id : resolved.keySet()) {
            throw race.failure(
                    published.containsKey(id)
                            ? "resolve answers only for the IDs that it is given. It added " + brief(id) + "."
                            : "resolve has no row for an ID that the table never showed, but has one for " + brief(id)
                                    + "."
                                    + (others.contains(id)
                                            ? "\nA key would have had that ID, had it not joined an older chain at once."
                                            : ""));
        }
    }

    private Writer<String> writer(String title, int batch) {
        boolean small = bytes(stories.stream()
                        .flatMap(story -> story.batch(batch).stream())
                        .map(Link::key))
                < LARGE_BYTES / 10;
        return writer(title, small, spark -> answer.get().link(Timetable.batch(spark, stories, batch), table));
    }

    /** A small call must not bring a large table to the driver. */
    private Writer<String> writer(String title, boolean small, Consumer<SparkSession> call) {
        long stored = bytes(ids.keySet().stream());
        return race.writer(title, spark -> {
            if (!small || stored < LARGE_BYTES) {
                call.accept(spark);
                return "nothing";
            }
            spark.conf().set("spark.sql.autoBroadcastJoinThreshold", -1);
            long collected = TaskLoad.of(spark, () -> call.accept(spark)).bytesToDriver();
            if (collected >= 0.9 * stored) {
                throw new AssertionError("The table need not fit on the driver. Its keys take " + stored / 1024
                        + " KB, and tasks sent the driver " + collected / 1024 + " KB.");
            }
            return "nothing";
        });
    }

    private static long bytes(Stream<String> keys) {
        return keys.mapToLong(String::length).sum();
    }

    private void judgeNext() {
        played++;
        idsBefore = ids;
        ids = read();
        Map<String, Set<String>> owners = new HashMap<>();
        for (Story story : stories) {
            Map<String, Integer> first = story.firstTicks();
            for (Set<String> chain : story.chains(played)) {
                String id = idOf(story, chain);
                Set<String> other = owners.put(id, chain);
                if (other != null) {
                    throw failure(
                            story,
                            "Keys that are not linked have different IDs. " + brief(other) + " and " + brief(chain)
                                    + " share one.");
                }
                Integer since = chain.stream()
                        .map(first::get)
                        .min(Comparator.naturalOrder())
                        .orElseThrow();
                List<String> oldest = chain.stream()
                        .filter(key -> since.equals(first.get(key)))
                        .flatMap(key -> idsBefore.getOrDefault(key, List.of()).stream())
                        .toList();
                if (!oldest.isEmpty() && !oldest.contains(id)) {
                    throw failure(
                            story,
                            "The oldest chain's ID survives. " + brief(chain) + " should have " + brief(oldest.get(0))
                                    + ".");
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
                throw failure(
                        story, "Each key has one row, with an ID. " + Link.show(key) + " has " + rows.size() + ".");
            }
        }
        List<String> distinct = chain.stream()
                .flatMap(key -> ids.getOrDefault(key, List.of()).stream())
                .distinct()
                .toList();
        if (distinct.size() > 1) {
            throw failure(
                    story,
                    "Linked keys share an ID. " + brief(chain) + " are linked, and have " + distinct.size() + " IDs.");
        }
        return distinct.get(0);
    }

    /** Whatever a reader could see is published: also after a crash, and between two commits. */
    private Map<String, List<String>> read() {
        List<Step> steps = race.transcript().steps();
        List<Long> versions = steps.stream()
                .skip(stepsRead)
                .flatMap(step ->
                        step instanceof Step.Committed commit && commit.table().equals(name)
                                ? Stream.of(commit.version())
                                : Stream.empty())
                .toList();
        stepsRead = steps.size();
        versions.stream()
                .limit(Math.max(0, versions.size() - 1))
                .forEach(version -> read(Map.of("versionAsOf", version.toString())));
        return read(Map.of());
    }

    private Map<String, List<String>> read(Map<String, String> options) {
        Map<String, List<String>> now;
        try {
            now = byFirstColumn(race.look(spark -> DeltaTable.isDeltaTable(spark, table)
                    ? spark.read()
                            .format("delta")
                            .options(options)
                            .load(table)
                            .select("key", "chain_id")
                            .collectAsList()
                    : List.of()));
        } catch (Exception e) {
            throw race.failure("The table holds the strings key and chain_id. Reading them gave " + Blame.explain(e));
        }
        now.forEach((key, shown) ->
                shown.stream().filter(id -> !id.equals(NULL)).forEach(id -> published.putIfAbsent(id, key)));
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
            text.append("\nbatch ").append(batch + 1).append(": ").append(cut(story.batch(batch)));
        }
        if (!story.unit().equals(Duration.ofSeconds(1))) {
            text.append("\nOne step of time here is ").append(story.unit()).append(".");
        }
        return race.failure(
                text + "\nbefore:  " + brief(shown(story, idsBefore)) + "\nafter:   " + brief(shown(story, ids)));
    }

    private static String brief(Map<String, List<String>> table) {
        return cut(table.entrySet().stream()
                .flatMap(row -> row.getValue().stream().map(id -> Link.show(row.getKey()) + "=" + brief(id)))
                .collect(Collectors.joining(" ")));
    }

    private static String brief(Set<String> chain) {
        return cut(chain.stream().map(Link::show).toList());
    }

    private static String cut(Object text) {
        return StringUtils.abbreviate(text.toString(), 300);
    }

    private static String brief(String id) {
        return StringUtils.abbreviateMiddle(id, "..", 12);
    }
}
