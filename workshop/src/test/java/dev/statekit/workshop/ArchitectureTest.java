package dev.statekit.workshop;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static dev.statekit.workshop.KitRun.CHECKOUT;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.statekit.harness.local.SparkLog;
import dev.statekit.specs.check.Sources;
import dev.statekit.specs.course.Course;
import dev.statekit.workshop.answer.CompiledAnswer;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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

    @ParameterizedTest
    @CsvSource({
        "local, ''",
        "lesson-api, ''",
        "harness, local",
        "delta, local harness",
        "kafka, local",
        "specs, local lesson-api harness delta kafka",
        "jobs, local lesson-api",
        "workshop, local lesson-api harness delta kafka specs jobs"
    })
    void aModuleUsesOnlyThoseBelowIt(String module, String below) {
        List<String> allowed = List.of((module + " " + below).split(" ", -1));
        noClasses()
                .that(describe("are in " + module, type -> moduleOf(type).equals(module)))
                .should()
                .dependOnClassesThat(describe(
                        "are in none of " + allowed,
                        type -> type.getPackageName().startsWith("dev.statekit.") && !allowed.contains(moduleOf(type))))
                .check(kit);
    }

    @Test
    void noPackagesFormACycle() {
        slices().matching("dev.statekit.(**)").should().beFreeOfCycles().check(kit);
    }

    /** By where the class was built, since the lesson API and the specs share their packages. */
    private static String moduleOf(JavaClass type) {
        return type.getBaseComponentType()
                .getSource()
                .map(source -> source.getUri().toString().replaceFirst(".*/([^/]+)/target/.*", "$1"))
                .orElse("");
    }

    @Test
    void sparksNonPublicClassesStayInInternals() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.statekit.harness.internals..", "dev.statekit.jobs.internals")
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
                    .dependOnClassesThat(describe("are not public in Spark", ArchitectureTest::isNonPublic))
                    .check(new ClassFileImporter().importPath(answers.classes()));
        }
    }

    private static boolean isNonPublic(JavaClass type) {
        return NON_PUBLIC.stream().anyMatch(type.getName()::startsWith);
    }
}
