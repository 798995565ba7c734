package dev.statekit.lessons.wordcounts;

import dev.statekit.specs.wordcounts.WordCountChecks;

class WordCountsTest extends WordCountChecks {
    WordCountsTest() {
        super(new WordCounts());
    }
}
