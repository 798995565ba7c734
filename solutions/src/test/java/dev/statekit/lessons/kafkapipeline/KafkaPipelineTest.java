package dev.statekit.lessons.kafkapipeline;

import dev.statekit.specs.kafkapipeline.PipelineChecks;

class KafkaPipelineTest extends PipelineChecks {
    KafkaPipelineTest() {
        super(new KafkaPipeline());
    }
}
