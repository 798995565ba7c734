package dev.statekit.specs.mergingchains;

import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Batches of links among a few keys. Stories with keys of their own can share a table and its commits.
 *
 * @param unit how long a tick is. Each batch has ten of them
 */
record Story(List<List<Link>> batches, Duration unit) {
    private static final String KEYS = "abcdefgh";
    static final Duration MICROSECOND = Duration.ofNanos(1000);
    private static final Duration SECOND = Duration.ofSeconds(1);

    /** Each argument is a batch, such as {@code "a@1 b-c@2"}. */
    static Story of(String... batches) {
        return new Story(
                Arrays.stream(batches)
                        .map(batch -> Arrays.stream(StringUtils.split(batch))
                                .map(Link::parse)
                                .toList())
                        .toList(),
                SECOND);
    }

    /** A path whose links come in any order, in this batch. Its oldest key is at one end, and was there from the first. */
    static Story path(int keys, int batch, Random random) {
        List<List<Link>> story = List.of(new ArrayList<>(), new ArrayList<>());
        for (int n = 0; n < keys; n++) {
            story.get(0).add(new Link("p" + n + "_", null, n == 0 ? 0 : 1 + random.nextInt(8)));
            if (n > 0) {
                story.get(batch).add(new Link("p" + n + "_", "p" + (n - 1) + "_", 10 * batch + 9));
            }
        }
        story.forEach(links -> Collections.shuffle(links, random));
        return new Story(story, SECOND);
    }

    /**
     * A path of new keys in the second batch, whose links come in order, which is what makes a tree deep. Names and
     * times fall along it, and the links turn round half way, so that it is deep whichever end is made the root.
     */
    static Story longPath(int links) {
        List<Link> path = new ArrayList<>();
        for (int n = links; n > 0; n--) {
            String from = "q" + (10 * links + n);
            String to = "q" + (10 * links + n - 1);
            int tick = 10 + 9 * n / links;
            path.add(2 * n > links ? new Link(from, to, tick) : new Link(to, from, tick));
        }
        // The first link comes again, to start a search at the deep end.
        path.add(path.get(0));
        return new Story(List.of(List.of(), path), SECOND);
    }

    /**
     * Every way in which three links, one after another, can join four keys of different ages.
     *
     * @param founded how many of the keys have an event of their own at the start. The others are new when linked
     * @param batchOfLink the batch that each of the links comes in, from 0
     */
    static Stream<Story> everyMerge(Random random, int founded, int... batchOfLink) {
        List<String> pairs = List.of("ab", "ac", "ad", "bc", "bd", "cd");
        return pairs.stream()
                .flatMap(first ->
                        pairs.stream().flatMap(second -> pairs.stream().map(third -> List.of(first, second, third))))
                .map(links -> {
                    String[] batches = {"a@1 b@2 c@3 d@4".substring(0, 4 * founded - 1), "", "", ""};
                    for (int n = 0; n < links.size(); n++) {
                        String pair = random.nextBoolean() ? links.get(n) : StringUtils.reverse(links.get(n));
                        batches[batchOfLink[n]] +=
                                " " + pair.charAt(0) + "-" + pair.charAt(1) + "@" + (10 * batchOfLink[n] + 5 + n);
                    }
                    return of(batches);
                })
                .filter(story -> story.chains(4).equals(List.of(Set.of("a", "b", "c", "d"))));
    }

    /** One batch of keys that are never linked, and take this much room each. Their text does not compress. */
    static Story crowd(int keys, int bytes, Random random) {
        return new Story(
                List.of(Stream.generate(() -> new BigInteger(5 * bytes, random).toString(32))
                        .limit(keys)
                        .map(key -> new Link(key, null, 5))
                        .toList()),
                SECOND);
    }

    /** Times rise from batch to batch. Within one they come in any order, and may tie. */
    static Story random(Random random, int batches) {
        int keys = 2 + random.nextInt(KEYS.length() - 1);
        List<List<Link>> story = new ArrayList<>();
        for (int batch = 0; batch < batches; batch++) {
            List<Link> links = new ArrayList<>();
            for (int left = random.nextInt(5); left > 0; left--) {
                // Early batches mostly found chains, so that later ones have some to merge.
                String linked = random.nextInt(batches + 1) <= batch ? key(random, keys) : null;
                Link link = new Link(key(random, keys), linked, 10 * batch + random.nextInt(8));
                links.addAll(random.nextInt(6) == 0 ? List.of(link, link) : List.of(link));
            }
            story.add(links);
        }
        return new Story(story, SECOND);
    }

    private static String key(Random random, int keys) {
        return String.valueOf(KEYS.charAt(random.nextInt(keys)));
    }

    Story renamed(UnaryOperator<String> name) {
        return new Story(
                batches.stream()
                        .map(batch ->
                                batch.stream().map(link -> link.renamed(name)).toList())
                        .toList(),
                unit);
    }

    Story inTicksOf(Duration unit) {
        return new Story(batches, unit);
    }

    /** One batch, in which each key comes as early as here, and is linked to none. */
    Story unlinked() {
        return new Story(
                List.of(through(batches.size())
                        .flatMap(link -> link.keys().stream().map(key -> new Link(key, null, link.tick())))
                        .toList()),
                unit);
    }

    List<Link> batch(int index) {
        return index < batches.size() ? batches.get(index) : List.of();
    }

    Stream<Link> through(int count) {
        return batches.stream().limit(count).flatMap(List::stream);
    }

    /** The model: the sets of keys that these first batches link. */
    List<Set<String>> chains(int count) {
        Map<String, Set<String>> chainOf = new TreeMap<>();
        through(count).forEach(link -> {
            // The smaller chain moves, or a long path would take minutes.
            List<Set<String>> ends = link.keys().stream()
                    .map(key -> chainOf.computeIfAbsent(key, unused -> new TreeSet<>(Set.of(key))))
                    .sorted(Comparator.comparingInt(Set::size))
                    .toList();
            Set<String> larger = ends.get(ends.size() - 1);
            ends.get(0).forEach(key -> chainOf.put(key, larger));
            larger.addAll(ends.get(0));
        });
        return chainOf.entrySet().stream()
                .filter(entry ->
                        entry.getKey().equals(entry.getValue().iterator().next()))
                .map(Map.Entry::getValue)
                .toList();
    }

    /** When each key was first seen. */
    Map<String, Integer> firstTicks() {
        Map<String, Integer> first = new HashMap<>();
        through(batches.size()).forEach(link -> link.keys().forEach(key -> first.merge(key, link.tick(), Math::min)));
        return first;
    }
}
