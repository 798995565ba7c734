package dev.statekit.specs.totals;

import dev.statekit.harness.generate.Scenarios;
import dev.statekit.harness.generate.Text;
import dev.statekit.harness.scenario.Step;
import dev.statekit.specs.text.Crowd;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;

/** Generates words. */
public final class Words {
    private static final Pattern WORD = Pattern.compile("\\P{IsWhite_Space}+");

    private Words() {}

    /** They are split already, so they hold anything but white space. */
    public static Scenarios<String> scenarios() {
        return Scenarios.of(draft -> draft.key().replace(' ', '!'))
                .keys(Text.PUNCTUATED)
                .withQuietSpells();
    }

    /** The words a, A and b, a crowd of others, and one word this many times. */
    public static Step<String> crowd(int repeats) {
        List<String> words = new ArrayList<>(List.of("a", "A", "b"));
        Crowd.keys(Crowd.PAST_A_CAP).stream().filter(WORD.asMatchPredicate()).forEach(words::add);
        words.addAll(Collections.nCopies(repeats, "busy"));
        return new Step.Batch<>(words);
    }
}
