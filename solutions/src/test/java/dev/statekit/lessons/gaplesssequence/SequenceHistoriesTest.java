package dev.statekit.lessons.gaplesssequence;

import dev.statekit.specs.gaplesssequence.SequenceChecks;
import dev.statekit.specs.sequence.Sequencer;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("soak")
class SequenceHistoriesTest {
    @Test
    void bothRightAnswersEndGaplessInManyLongHistories() {
        for (Sequencer answer :
                List.of(new GaplessSequence(), new dev.statekit.alternatives.gaplesssequence.GaplessSequence())) {
            new SequenceChecks(answer)
                    .histories(Integer.getInteger("statekit.histories", 40), 4, Long.getLong("statekit.seed", 1));
        }
    }
}
