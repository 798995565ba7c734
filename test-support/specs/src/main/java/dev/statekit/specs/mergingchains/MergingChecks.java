package dev.statekit.specs.mergingchains;

import dev.statekit.delta.Crashes;
import dev.statekit.delta.Race;
import dev.statekit.specs.check.About;
import dev.statekit.specs.check.Check;
import dev.statekit.specs.check.FreshAnswer;
import dev.statekit.specs.check.LessonChecks;
import dev.statekit.specs.text.LookAlikes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The checks of lesson 12. Every rule is checked after every batch; the checks differ in what they play. */
@About(
        folder = "12-merging-chains",
        title = "Chains that merge",
        minutes = 60,
        answer = "dev.statekit.lessons.mergingchains.MergingChains")
public class MergingChecks extends LessonChecks {
    private static final int PATH = 110;
    private static final int LONGEST_PATH = 50_000;
    private static final int CROWD = 2000;
    private static final List<Duration> UNITS = List.of(
            Story.MICROSECOND, Duration.ofMillis(1), Duration.ofSeconds(1), Duration.ofHours(5), Duration.ofDays(1000));

    private final Supplier<ChainTable> answer;

    public MergingChecks(ChainTable answer) {
        this.answer = new FreshAnswer<>(answer.getClass());
    }

    @Check(order = 1, points = 2, spark = true)
    public void eachKeyHasOneRow() {
        play(List.of(Story.of("", "a@11 a@11 b@12 c-c@13", "d@21 d@22 a@23 a@23")), Register::playAll);
    }

    @Check(order = 2, points = 4, spark = true)
    public void linkedKeysShareTheOldestId() {
        Random random = new Random(seed());
        List<Story> stories = packed(List.of(
                Story.of("a-b@2 c-d@1", "b-c@11"),
                Story.of("a@1 b@2", "c-b@11 c-a@12"),
                // One batch makes a long path out of new keys, and one out of stored keys.
                Story.of("k-l@1 a-b@5 e-f@3 c-d@4 i-j@7 g-h@2 b-c@6 j-k@8 f-g@9 d-e@9 h-i@9 l-m@9"),
                Story.of(
                        "a@9 b@8 c@7 d@6 e@5 f@4 g@3 h@2 i@1",
                        "a-b@11 c-b@12 c-d@13 e-d@14 e-f@15 g-f@16 g-h@17 i-h@18"),
                Story.path(PATH, 0, random),
                Story.path(PATH, 1, random)));
        stories.add(Story.of("x-empty@2 y-null@1 z@3 blank@4", "empty-null@11")
                .renamed(key -> Map.of("empty", "", "blank", " ").getOrDefault(key, key)));
        stories.add(Story.longPath(LONGEST_PATH));
        play(stories, Register::playAll);
    }

    @Check(order = 3, points = 5, spark = true)
    public void everyIdEverPublishedStillResolves() {
        Random random = new Random(seed());
        List<Story> stories = andRandom(Story.of("a@1 b@2 c@3 d@4", "d-c@11", "b-d@21", "c-a@31"), 150, UNITS);
        // A chain's age must reach each key that it gains: stored or new, directly or through another chain.
        stories.addAll(packed(Stream.of(
                                Story.everyMerge(random, 4, 1, 2, 3),
                                Story.everyMerge(random, 4, 1, 1, 2),
                                Story.everyMerge(random, 4, 0, 0, 1),
                                Story.everyMerge(random, 2, 1, 2, 3))
                        .flatMap(merges -> merges)
                        .toList())
                .stream()
                .map(story -> story.renamed(key -> "m_" + key))
                .toList());
        play(stories, register -> {
            register.playAll();
            register.resolveAll(register.idsIfUnlinked());
        });
    }

    /** The table is large here, and the batches follow each other within a millisecond. */
    @Check(order = 4, points = 2, spark = true)
    public void aReplayChangesNothing() {
        List<Story> stories =
                andRandom(Story.of("a@1 b-c@2 d@3", "c-a@11 e@12", "e-d@21 d-b@22"), 40, List.of(Story.MICROSECOND));
        stories.add(Story.crowd(CROWD, Register.LARGE_BYTES / CROWD + 10, new Random(seed())));
        stories.replaceAll(story -> story.inTicksOf(Story.MICROSECOND));
        play(stories, register -> {
            register.playNext();
            register.playNext();
            register.replay(2);
            register.replay(1);
            register.playNext();
            register.resolveAll(Set.of());
        });
    }

    @Check(order = 5, points = 3, spark = true)
    public void aCrashAtAnyCommitLosesNothing() {
        List<Story> stories = andRandom(Story.of("a@1 b-c@2 d@3", "c-a@11 e-d@12 f@13"), 30, UNITS);
        Crashes.atEveryCommit((race, point) -> {
            Register register = new Register(race, answer, stories);
            register.playNext(point);
            register.playNext(point);
            register.resolveAll(Set.of());
        });
    }

    /** Adds random stories of as many batches. Every third has plain keys, and is the one shown if it fails too. */
    private List<Story> andRandom(Story example, int count, List<Duration> units) {
        Random random = new Random(seed());
        Iterator<String> awkward = LookAlikes.all().iterator();
        List<Story> stories = new ArrayList<>(List.of(example.renamed(key -> key + "_0")));
        for (int n = 1; n <= count; n++) {
            String group = "_" + n;
            Map<String, String> names = new HashMap<>();
            stories.add(Story.random(random, example.batches().size())
                    .inTicksOf(units.get(n % units.size()))
                    .renamed(
                            n % 3 == 0
                                    ? key -> key + group
                                    : key -> names.computeIfAbsent(key, unused -> awkward.next())));
        }
        return stories;
    }

    private void play(List<Story> stories, Consumer<Register> script) {
        try (Race race = new Race()) {
            script.accept(new Register(race, answer, stories));
        }
    }

    private static List<Story> packed(List<Story> stories) {
        return IntStream.range(0, stories.size())
                .mapToObj(n -> stories.get(n).renamed(key -> key + n))
                .collect(Collectors.toCollection(ArrayList::new));
    }
}
