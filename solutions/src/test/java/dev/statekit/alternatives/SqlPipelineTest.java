package dev.statekit.alternatives;

import dev.statekit.specs.kafkapipeline.PipelineChecks;
import org.junit.jupiter.api.Tag;

@Tag("soak")
class SqlPipelineTest extends PipelineChecks {
    SqlPipelineTest() {
        super(new SqlPipeline());
    }
}
