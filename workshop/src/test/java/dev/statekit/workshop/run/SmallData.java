package dev.statekit.workshop.run;

import dev.statekit.harness.local.LocalSpark;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Tunes the jobs for a handful of rows, where generating code and starting tasks is most of the work. {@link
 * PipelineCommandTest} and {@link ClusterTest} keep the defaults.
 */
final class SmallData implements BeforeAllCallback, AfterAllCallback {
    private static final Map<String, String> SETTINGS = Map.of(
            "spark.sql.shuffle.partitions", "1",
            "spark.sql.adaptive.enabled", "false",
            "spark.sql.codegen.wholeStage", "false",
            "spark.sql.codegen.factoryMode", "NO_CODEGEN",
            "spark.sql.constraintPropagation.enabled", "false",
            "spark.sql.subexpressionElimination.enabled", "false",
            "spark.sql.ui.explainMode", "simple");

    /** As KEY=VALUE, for a job in another JVM. */
    static List<String> inForce() {
        return SETTINGS.keySet().stream()
                .filter(key -> System.getProperty(key) != null)
                .map(key -> key + "=" + System.getProperty(key))
                .toList();
    }

    @Override
    public void beforeAll(ExtensionContext context) {
        SETTINGS.forEach(System::setProperty);
    }

    @Override
    public void afterAll(ExtensionContext context) {
        SETTINGS.keySet().forEach(System::clearProperty);
        // A shared Spark that started meanwhile has taken them over.
        LocalSpark.stop();
    }
}
