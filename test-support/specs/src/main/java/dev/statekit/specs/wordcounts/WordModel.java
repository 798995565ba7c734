package dev.statekit.specs.wordcounts;

import dev.statekit.harness.rules.Rule;
import dev.statekit.harness.rules.Rules;
import dev.statekit.harness.trace.BatchTrace;
import dev.statekit.harness.trace.Trace;
import dev.statekit.specs.totals.TotalsModel;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;
import scala.Tuple2;

/** The right result of lesson 01. */
final class WordModel implements Rule<String, Tuple2<String, Long>> {
    /** Every character with Unicode's White_Space property. */
    static final String WHITE_SPACE = " \t\n\u000B\f\r\u0085\u00A0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006"
            + "\u2007\u2008\u2009\u200A\u2028\u2029\u202F\u205F\u3000";

    static List<String> words(String line) {
        return List.of(StringUtils.split(line, WHITE_SPACE));
    }

    @Override
    public void check(Trace<String, Tuple2<String, Long>> trace) {
        for (BatchTrace<String, Tuple2<String, Long>> batch : trace.committed()) {
            Map<String, Long> counts = new TreeMap<>();
            batch.input().forEach(line -> words(line).forEach(word -> counts.merge(word, 1L, Long::sum)));
            Rules.requireRows(
                    "Each batch gives one row for each of its own words, with that word's count in that batch.",
                    trace,
                    batch,
                    TotalsModel.rows(counts),
                    batch.output());
        }
    }
}
