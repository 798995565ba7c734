package dev.statekit.workshop.answer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.statekit.specs.check.Sources;
import dev.statekit.specs.orderedchains.OrderedChainChecks;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CompiledAnswerTest {
    private static final String MODEL = "dev.statekit.specs.orderedchains.ChainModel";

    @ParameterizedTest
    @ValueSource(
            strings = {
                MODEL,
                "dev.statekit.specs.orderedchains.OrderedChainChecks",
                "dev.statekit.harness.local.LocalSpark",
                "dev.statekit.workshop.Kit"
            })
    void namingAPartOfTheKitIsACompileErrorThatSaysWhy(String type) {
        String wildcard = "import " + type.replaceAll("\\w+$", "*") + ";";
        assertThatThrownBy(() -> evaluate("", type + ".class"))
                .isInstanceOf(CompileError.class)
                .hasMessageStartingWith(type + " is part of the kit that judges answers");
        assertThatThrownBy(() -> evaluate(wildcard, type.replaceAll(".*\\.", "") + ".class"))
                .hasMessageStartingWith(type + " is part of the kit");
    }

    @Test
    void anOrdinaryErrorIsLeftToTheCompiler() {
        assertThatThrownBy(() -> evaluate("import dev.statekit.specs.chains.Event;", "new Event(Missing.class)"))
                .hasMessageStartingWith("Answer.java:1: error");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "net.jqwik.api.Arbitrary",
                "org.junit.jupiter.api.Test",
                "picocli.CommandLine",
                "kafka.server.KafkaConfig"
            })
    void theKitsOwnLibrariesAreNotThere(String type) throws Exception {
        assertThat(Class.forName(type, false, getClass().getClassLoader())).isNotNull();
        assertThatThrownBy(() -> evaluate("", type + ".class")).hasMessageContaining("does not exist");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "dev.statekit.specs.chains.Event",
                "io.delta.tables.DeltaTable",
                "org.apache.kafka.common.TopicPartition",
                "com.fasterxml.jackson.databind.ObjectMapper",
                "com.google.common.collect.Lists",
                "org.apache.commons.codec.digest.DigestUtils",
                "org.jspecify.annotations.Nullable",
                "java.sql.Timestamp"
            })
    void theLessonApiAndWhatSparkAndDeltaBringAreThere(String type) throws Exception {
        assertThat(evaluate("", type + ".class")).isSameAs(Class.forName(type));
        assertThat(evaluate("", "Class.forName(\"" + type + "\")")).isSameAs(Class.forName(type));
    }

    @Test
    void theAnswersLoaderOffersNoModel() throws Exception {
        assertThat(Class.forName(MODEL)).isNotNull();
        assertThatThrownBy(() -> evaluate("", "Class.forName(\"" + MODEL + "\")"))
                .isInstanceOf(ClassNotFoundException.class);
        assertThat(evaluate("", "getClass().getResource(\"/" + AnswerLoader.fileOf(MODEL) + "\")"))
                .isNull();
        assertThat(evaluate("", "getClass().getClassLoader().getParent()"))
                .isSameAs(ClassLoader.getPlatformClassLoader());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Class.forName(NAME, true, Thread.currentThread().getContextClassLoader())",
                "Class.forName(org.apache.spark.sql.Row.class.getModule(), NAME)",
                "dev.statekit.specs.chains.Event.class.getClassLoader().loadClass(NAME)",
                "(org.apache.commons.lang3.function.FailableFunction<String, Object, Exception>) ClassLoader.getSystemClassLoader()::loadClass",
                "org.apache.spark.util.Utils.classForName(NAME, true, false)",
                "org.apache.commons.lang3.ClassUtils.getClass(NAME)"
            })
    void askingAnotherLoaderByNameIsRefused(String expression) {
        assertThatThrownBy(() -> evaluate("", expression.replace("NAME", '"' + MODEL + '"')))
                .hasMessage("Answer is refused: an answer may not ask another class loader for a class by name.");
    }

    @Test
    void sparkGetsALoaderForBothTheChecksAndTheAnswer() throws Exception {
        try (CompiledAnswer answer = compile("", "Thread.currentThread().getContextClassLoader()")) {
            assertThat(answer.loader().loadClass(OrderedChainChecks.class.getName()))
                    .isSameAs(OrderedChainChecks.class);
            assertThat(answer.loader().getResource("Answer.class")).isNotNull();
        }
    }

    private static Object evaluate(String imports, String expression) throws Exception {
        try (CompiledAnswer answer = compile(imports, expression)) {
            return ((Callable<?>)
                            answer.loader().loadClass("Answer").getConstructor().newInstance())
                    .call();
        }
    }

    private static CompiledAnswer compile(String imports, String expression) throws Exception {
        String source = imports + "public class Answer implements java.util.concurrent.Callable<Object> {"
                + " public Object call() throws Exception { return " + expression + "; } }";
        return CompiledAnswer.of(new Sources(new TreeMap<>(Map.of("Answer.java", source))));
    }
}
