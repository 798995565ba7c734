package dev.statekit.bench;

import dev.statekit.workshop.command.Maven;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.ArrayUtils;

/** The cold baseline: {@code mvn test} of {@link PlainExample} in a project of its own, after an edit. */
final class PlainProject {
    private static final String TEST = """
            import dev.statekit.bench.PlainExample;

            class PlainTest {
                @org.junit.jupiter.api.Test
                void everyClickIsCounted() throws Exception {
                    org.junit.jupiter.api.Assertions.assertEquals(20, PlainExample.run(PlainExample.session()));
                }
            }
            """;

    private PlainProject() {}

    static double seconds(Bench bench) throws Exception {
        return seconds(bench, "plain mvn test", TEST);
    }

    /** The same project with another test, and more arguments for Maven. */
    static double seconds(Bench bench, String name, String test, String... arguments) throws Exception {
        return bench.once(name, () -> {
            Path root = bench.workspace().root();
            Path project = bench.folder("plain");
            Path sources = Files.createDirectories(project.resolve("src/main/java"));
            Path example = sources.resolve("PlainExample.java");
            Files.copy(root.resolve("bench/src/main/java/dev/statekit/bench/PlainExample.java"), example);
            Files.copy(
                    root.resolve("test-support/harness/src/main/java/dev/statekit/harness/internals/spark/Feed.java"),
                    sources.resolve("Feed.java"));
            Files.copy(root.resolve(".mvn/spark.args"), project.resolve("spark.args"));
            Files.writeString(
                    Files.createDirectories(project.resolve("src/test/java")).resolve("PlainTest.java"), test);
            Files.writeString(
                    project.resolve("pom.xml"),
                    IOUtils.resourceToString("/dev/statekit/bench/plain-pom.xml", StandardCharsets.UTF_8)
                            .replace("SPARK_VERSION", org.apache.spark.package$.MODULE$.SPARK_VERSION()));
            bench.run(Maven.in(project, "test-compile"), 0);
            return bench.median(() -> {
                Files.writeString(example, "\n", StandardOpenOption.APPEND);
                return Bench.seconds(() -> bench.run(Maven.in(project, ArrayUtils.add(arguments, "test")), 0));
            });
        });
    }
}
