package dev.statekit.specs.totals;

import dev.statekit.harness.generate.Scenarios;
import dev.statekit.harness.generate.Text;

/** Generates words. */
public final class Words {
    private Words() {}

    /** They are split already, so they hold anything but white space. */
    public static Scenarios<String> scenarios() {
        return Scenarios.of(draft -> draft.key().replace(' ', '!'))
                .keys(Text.PUNCTUATED)
                .withQuietSpells();
    }
}
