package dev.statekit.specs.text;

import dev.statekit.harness.generate.Scenarios;
import dev.statekit.harness.generate.Text;
import java.util.List;
import java.util.stream.Stream;

/** The keys that the harness draws, as a plain list. */
public final class LookAlikes {
    private record Drawn(String key) {}

    private LookAlikes() {}

    /** About twice as many texts as families, all different. Careless code takes neighbours for each other. */
    public static List<String> draw(int families, long seed) {
        Stream<String> drawn =
                Scenarios.of(draft -> new Drawn(draft.key()))
                        .keys(Text.ANY)
                        .withoutBursts()
                        .pack(families, seed)
                        .stream()
                        .flatMap(scenario -> scenario.events().stream())
                        .map(Drawn::key);
        return Stream.concat(Stream.of("", " ", "null"), drawn).distinct().toList();
    }
}
