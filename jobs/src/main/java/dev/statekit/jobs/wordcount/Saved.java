package dev.statekit.jobs.wordcount;

import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * The file {@code word-count.json}. The names of these components are its format.
 *
 * @param counted the number of the last piece of input that is in the totals
 * @param outputs the times of the newest output files, oldest first
 * @param totals most frequent first
 */
record Saved(int format, long counted, List<Long> outputs, List<Total> totals) {
    static final int FORMAT = 1;

    record Total(String word, long total) {}

    static List<Total> ranked(Map<String, Long> totals) {
        return totals.entrySet().stream()
                .map(each -> new Total(each.getKey(), each.getValue()))
                .sorted(Comparator.comparingLong(Total::total).reversed().thenComparing(Total::word))
                .toList();
    }
}
