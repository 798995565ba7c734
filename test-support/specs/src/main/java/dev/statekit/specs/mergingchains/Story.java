package dev.statekit.specs.mergingchains;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Batches of links among a few keys. Stories with keys of their own can share a table and its commits. */
record Story(List<List<Link>> batches) {
    private static final String KEYS = "abcdefgh";

    /** Each argument is a batch, such as {@code "a@1 b-c@2"}. */
    static Story of(String... batches) {
        return new Story(Arrays.stream(batches)
                .map(batch -> Arrays.stream(batch.split(" ")).map(Link::parse).toList())
                .toList());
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
        return new Story(story);
    }

    private static String key(Random random, int keys) {
        return String.valueOf(KEYS.charAt(random.nextInt(keys)));
    }

    Story inGroup(int group) {
        return new Story(batches.stream()
                .map(batch -> batch.stream()
                        .map(link -> link.inGroup(Integer.toString(group)))
                        .toList())
                .toList());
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
            Set<String> chain = new TreeSet<>();
            link.keys().forEach(key -> chain.addAll(chainOf.getOrDefault(key, Set.of(key))));
            chain.forEach(key -> chainOf.put(key, chain));
        });
        return chainOf.values().stream().distinct().toList();
    }

    /** The keys of the chain that were seen first. There are several if their times tie. */
    List<String> founders(Set<String> chain, int count) {
        List<Link> own =
                through(count).filter(link -> chain.contains(link.key())).toList();
        int first = own.stream().mapToInt(Link::second).min().orElseThrow();
        return own.stream()
                .filter(link -> link.second() == first)
                .flatMap(link -> link.keys().stream())
                .toList();
    }
}
