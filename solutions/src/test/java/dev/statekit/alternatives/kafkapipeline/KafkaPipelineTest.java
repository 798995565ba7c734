package dev.statekit.alternatives.kafkapipeline;

import dev.statekit.specs.kafkapipeline.PipelineChecks;
import org.junit.jupiter.api.Tag;

@Tag("soak")
class KafkaPipelineTest extends PipelineChecks {
    KafkaPipelineTest() {
        super(new KafkaPipeline());
    }
}
