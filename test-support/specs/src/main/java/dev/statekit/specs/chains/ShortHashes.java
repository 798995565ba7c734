package dev.statekit.specs.chains;

import dev.statekit.harness.report.Violation;
import dev.statekit.harness.rules.Rule;
import dev.statekit.harness.trace.Trace;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * Refuses IDs that have too few forms to go round. Two chains would meet on a good 32-bit hash only in a run of some
 * hundred thousand, so this counts the characters that occur in each place. It needs {@link LookAlikes}, whose random
 * keys and event IDs make any sound ID vary by far more.
 */
public record ShortHashes<I, O>(Function<O, String> chainId) implements Rule<I, O> {
    /** 32 bits in decimal digits, with a sign, count as about 37. */
    private static final double LEAST_BITS = 39.5;

    @Override
    public void check(Trace<I, O> trace) {
        List<String> ids = trace.output().stream().map(chainId).toList();
        List<Set<Character>> places = new ArrayList<>();
        for (String id : ids) {
            for (int place = 0; place < id.length(); place++) {
                if (place == places.size()) {
                    places.add(new HashSet<>());
                }
                places.get(place).add(id.charAt(place));
            }
        }
        if (places.stream().mapToDouble(seen -> Math.log(seen.size())).sum() < LEAST_BITS * Math.log(2)) {
            throw Violation.of("Different chains have different IDs.", trace)
                    .at(trace.batches().get(0))
                    .because("IDs such as " + ids.get(0) + " hold about 32 bits or fewer. Among 100,000 chains, two"
                            + " will most likely share one.");
        }
    }
}
