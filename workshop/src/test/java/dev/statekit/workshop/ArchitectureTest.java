package dev.statekit.workshop;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static dev.statekit.workshop.KitRun.CHECKOUT;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.statekit.harness.local.SparkLog;
import dev.statekit.specs.course.Course;
import dev.statekit.specs.course.Sources;
import dev.statekit.workshop.answer.CompiledAnswer;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    /** Spark leaves these out of its API documentation and its promise of compatibility. */
    private static final List<String> NON_PUBLIC = List.of(
            "org.apache.spark.sql.catalyst.",
            "org.apache.spark.sql.classic.",
            "org.apache.spark.sql.execution.",
            "org.apache.spark.sql.internal.",
            "org.apache.spark.internal.",
            "org.apache.spark.util.Clock",
            "org.apache.spark.util.ManualClock",
            "org.apache.spark.util.Utils",
            "org.apache.spark.streaming.StateImpl",
            "org.apache.spark.streaming.Checkpoint",
            "org.apache.spark.streaming.DStreamGraph",
            "org.apache.spark.streaming.scheduler.Job");

    private static JavaClasses kit;

    @BeforeAll
    static void importClasses() {
        SparkLog.sendToFile();
        ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
        kit = new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests())
                .importPackages("dev.statekit");
    }

    @Test
    void dependenciesPointOneWay() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("harness")
                .definedBy("dev.statekit.harness..")
                .layer("delta")
                .definedBy("dev.statekit.delta..")
                .layer("kafka")
                .definedBy("dev.statekit.kafka..")
                .layer("specs")
                .definedBy("dev.statekit.specs..")
                .layer("workshop")
                .definedBy("dev.statekit.workshop..")
                .whereLayer("harness")
                .mayNotAccessAnyLayer()
                .whereLayer("delta")
                .mayOnlyAccessLayers("harness")
                .whereLayer("kafka")
                .mayOnlyAccessLayers("harness")
                .whereLayer("workshop")
                .mayNotBeAccessedByAnyLayer()
                .withOptionalLayers(true)
                .check(kit);
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.statekit.lessons..")
                .check(kit);
    }

    @Test
    void sparksNonPublicClassesStayInOnePackage() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.statekit.harness.internals")
                .should()
                .dependOnClassesThat(describe("are not public in Spark", ArchitectureTest::isNonPublic))
                .check(kit);
    }

    @Test
    void jqwikStaysWithTheGenerators() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.statekit.harness.generate", "dev.statekit.delta.generate")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("net.jqwik..")
                .check(kit);
    }

    @Test
    void answersAreOrdinarySparkCode() throws Exception {
        Sources[] solutions = Course.lessons().stream().map(CHECKOUT::solution).toArray(Sources[]::new);
        try (CompiledAnswer answers = CompiledAnswer.of(solutions)) {
            noClasses()
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(
                            "dev.statekit.harness..",
                            "dev.statekit.delta..",
                            "dev.statekit.kafka..",
                            "dev.statekit.workshop..")
                    .orShould()
                    .dependOnClassesThat(describe("are not public in Spark", ArchitectureTest::isNonPublic))
                    .check(new ClassFileImporter().importPath(answers.classes()));
        }
    }

    private static boolean isNonPublic(JavaClass type) {
        return NON_PUBLIC.stream().anyMatch(type.getName()::startsWith);
    }
}
