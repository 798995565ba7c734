package dev.statekit.harness.internals.picture;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One stripe across a timeline, with its text already cut to size. */
sealed interface Band {

    /** Words on a line between batches. */
    record Divider(String words, Ink ink) implements Band {}

    /** A batch. The watermark is 0 while there is none. */
    record Batch(
            List<Entry> head, long watermark, List<Entry> input, List<Entry> output, List<Entry> state, boolean marked)
            implements Band {

        int lines() {
            return Math.max(Math.max(head.size(), input.size()), Math.max(output.size(), state.size()));
        }
    }

    /** One line of a column: a key's chip, words, or both. An event also has its place on the time axis. */
    record Entry(
            @Nullable String key,
            String words,
            Ink ink,
            @Nullable Long time,
            boolean late) {

        static Entry of(String words, Ink ink) {
            return new Entry(null, words, ink, null, false);
        }

        int columns() {
            return (key == null ? 0 : Labels.width(key) + 2) + Labels.width(words);
        }
    }
}
