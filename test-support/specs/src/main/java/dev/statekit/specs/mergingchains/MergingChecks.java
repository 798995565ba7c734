package dev.statekit.specs.mergingchains;

import dev.statekit.delta.Crashes;
import dev.statekit.delta.Race;
import dev.statekit.specs.check.About;
import dev.statekit.specs.check.Check;
import dev.statekit.specs.check.FreshAnswer;
import dev.statekit.specs.check.LessonChecks;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The checks of lesson 12. Every rule is checked after every batch; the checks differ in what they play. */
@About(
        folder = "12-merging-chains",
        title = "Chains that merge",
        minutes = 60,
        answer = "dev.statekit.lessons.mergingchains.MergingChains")
public class MergingChecks extends LessonChecks {
    private static final int BATCHES = 4;

    private final Supplier<ChainTable> answer;

    public MergingChecks(ChainTable answer) {
        this.answer = new FreshAnswer<>(answer.getClass());
    }

    @Check(order = 1, points = 2, spark = true)
    public void eachKeyHasOneRow() {
        play(List.of(Story.of("a@1 a@1 b@2 c-c@3", "d@11 d@12 a@13 a@13")), Register::playAll);
    }

    @Check(order = 2, points = 4, spark = true)
    public void linkedKeysShareTheOldestId() {
        play(
                packed(List.of(
                        Story.of("a-b@2 c-d@1", "b-c@11"),
                        Story.of("a@1 b@2", "c-b@11 c-a@12"),
                        // One batch makes a long path out of new keys, and one out of stored keys.
                        Story.of("k-l@1 a-b@5 e-f@3 c-d@4 i-j@7 g-h@2 b-c@6 j-k@8 f-g@9 d-e@9 h-i@9 l-m@9"),
                        Story.of(
                                "a@9 b@8 c@7 d@6 e@5 f@4 g@3 h@2 i@1",
                                "a-b@11 c-b@12 c-d@13 e-d@14 e-f@15 g-f@16 g-h@17 i-h@18"))),
                Register::playAll);
    }

    @Check(order = 3, points = 5, spark = true)
    public void everyIdEverPublishedStillResolves() {
        List<Story> stories = new ArrayList<>();
        stories.add(Story.of("a@1 b@2 c@3 d@4", "d-c@11", "b-d@21", "c-a@31"));
        Random random = new Random(seed());
        for (int n = 0; n < 150; n++) {
            stories.add(Story.random(random, BATCHES));
        }
        play(packed(stories), register -> {
            register.playAll();
            register.resolveAll();
        });
    }

    @Check(order = 4, points = 2, spark = true)
    public void aReplayChangesNothing() {
        play(List.of(Story.of("a@1 b-c@2 d@3", "c-a@11 e@12")), register -> {
            register.playAll();
            register.replay(2);
            register.replay(1);
            register.resolveAll();
        });
    }

    @Check(order = 5, points = 3, spark = true)
    public void aCrashAtAnyCommitLosesNothing() {
        Story story = Story.of("a@1 b-c@2 d@3", "c-a@11 e-d@12 f@13");
        Crashes.atEveryCommit((race, point) -> {
            Register register = new Register(race, answer, List.of(story));
            register.playNext(point);
            register.playNext(point);
            register.resolveAll();
        });
    }

    private void play(List<Story> stories, Consumer<Register> script) {
        try (Race race = new Race()) {
            script.accept(new Register(race, answer, stories));
        }
    }

    private static List<Story> packed(List<Story> stories) {
        return IntStream.range(0, stories.size())
                .mapToObj(n -> stories.get(n).inGroup(n))
                .toList();
    }
}
