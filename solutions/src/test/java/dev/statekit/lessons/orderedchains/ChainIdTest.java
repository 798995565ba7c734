package dev.statekit.lessons.orderedchains;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import dev.statekit.specs.chains.ChainId;
import org.junit.jupiter.api.Test;

class ChainIdTest {
    /** Tables hold these IDs, so they must never change. */
    @Test
    void textWithNoSlashIsJoinedAsItIs() {
        assertEquals("e1/a", ChainId.of("e1", "a"));
        assertEquals("a%2F\\/ b:%", ChainId.of("a%2F\\", " b:%"));
    }

    @Test
    void aSlashInEitherTellsThemApart() {
        assertNotEquals(ChainId.of("a/b", "c"), ChainId.of("a", "b/c"));
    }
}
