package com.example;

import static com.example.Sales.ANY;
import static com.example.Sales.job;
import static com.example.Sales.violationOf;
import static dev.statekit.harness.memory.InMemoryEngine.inMemory;
import static dev.statekit.harness.rules.TraceAssert.assertThat;
import static dev.statekit.harness.spark.SparkEngine.realSpark;
import static java.time.Duration.ofSeconds;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.statekit.harness.generate.Draft;
import dev.statekit.harness.generate.Scenarios;
import dev.statekit.harness.generate.Search;
import dev.statekit.harness.job.Job;
import dev.statekit.harness.local.LocalSpark;
import dev.statekit.harness.report.Violation;
import dev.statekit.harness.rules.Rule;
import dev.statekit.harness.rules.Rules;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.trace.Trace;
import java.lang.invoke.MethodHandles;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Date;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import javax.tools.ToolProvider;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.Tuple2;

/** A failure is never lost, and says what to do. */
class FailuresHelpTest {

    static Shipment shipment(Draft draft) {
        Shipment shipment = new Shipment();
        shipment.setDepot(draft.key());
        shipment.setDay(Date.valueOf("2026-03-0" + draft.pick(1, 2)));
        shipment.setWeight(draft.pick(0f, 1.5f, Float.NaN));
        shipment.setPrice(draft.pick(null, new BigDecimal("1.50")));
        shipment.setSale(draft.pick(null, Sale.from(draft)));
        shipment.setExtras(
                draft.pick(null, List.of(), List.of(Sale.from(draft)), Arrays.asList(Sale.from(draft), null)));
        shipment.setCounts(draft.pick(null, Map.of(draft.id(), 1L), Collections.singletonMap("none", null)));
        shipment.setLabel(draft.pick(null, new byte[] {-1, 2}));
        return shipment;
    }

    @Test
    void aDateInAnEventDoesNotHideTheFailure() {
        var firstRow = Job.<String, Shipment, Long, Shipment>flatMapGroups(
                        (depot, shipments, state) -> List.of(shipments.next()).iterator())
                .keyedBy(Shipment::getDepot)
                .encodedAs(
                        Encoders.STRING(),
                        Encoders.bean(Shipment.class),
                        Encoders.LONG(),
                        Encoders.bean(Shipment.class));

        String report = violationOf(() -> Search.over(Scenarios.of(FailuresHelpTest::shipment))
                        .inMemory(firstRow, 100, Rules.orderWithinABatchChangesNothing()))
                .getMessage();
        assertTrue(report.contains("java.sql.Date.valueOf(\"2026-03-01\")"), report);
    }

    static final class Unprintable extends RuntimeException {
        @Override
        public String getMessage() {
            throw new IllegalStateException();
        }
    }

    @Test
    void norDoesAValueOrAnExceptionThatCannotBePrinted() {
        Trace<Sale, String> trace = inMemory().run(job(Sales::count), Scenario.of(Sale.of("a", 0, 1)));
        var throwsIt = job((shop, sales, state) -> {
            throw new Unprintable();
        });

        assertTrue(Violation.of("A rule.", trace)
                .actual(List.of(new Unprintable()))
                .getMessage()
                .contains("A rule."));
        Violation crash = violationOf(() -> inMemory().run(throwsIt, trace.scenario()));
        assertTrue(crash.getMessage().contains("Unprintable at FailuresHelpTest.java"));
        assertNotNull(crash.getCause().toString());
    }

    @Test
    void aPlainAssertionOrExceptionInARuleIsShrunkAndHasItsSeed() {
        List<Rule<Sale, String>> rules = List.of(
                trace -> assertFalse(trace.output().stream().anyMatch(row -> row.endsWith("=2")), "two sales"),
                trace -> trace.output().forEach(row -> Integer.parseInt(row.endsWith("=2") ? "two sales" : "0")));
        for (Rule<Sale, String> rule : rules) {
            Violation found = violationOf(() -> Search.over(ANY).seed(77).inMemory(job(Sales::count), 100, rule));

            assertEquals(2, found.trace().scenario().events().size());
            assertTrue(
                    found.getMessage().contains("two sales")
                            && found.getMessage().contains("seed 77"),
                    found::getMessage);
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // As users write them.
    record Box<T>(T content, char mark, short[] sizes, Set<String> tags) {}

    /** Its constructor takes the fields in another order. */
    static final class Span {
        final long from;
        final long to;

        Span(long to, long from) {
            this.from = from;
            this.to = to;
        }
    }

    @Test
    void thePrintedJavaCompilesAndGivesAnEqualScenario(@TempDir Path folder) throws Exception {
        List<Function<Draft, ?>> makers = List.of(
                FailuresHelpTest::shipment,
                draft -> new Tuple2<>(
                        draft.pick(draft.key(), null), new Tuple2<>(Sale.from(draft), List.of(draft.time()))),
                draft -> RowFactory.create(draft.key(), draft.pick(null, 1L), RowFactory.create(new byte[] {1}, 0.5f)),
                draft -> new Box<>(Sale.from(draft), draft.id().charAt(0), new short[] {1}, Set.of(draft.key())),
                draft -> new Span(draft.roll(), -1),
                draft -> new String[] {draft.key(), draft.id()},
                draft -> draft.pick(-0.0, Double.NEGATIVE_INFINITY, 1e300));
        List<Scenario<?>> scenarios = new ArrayList<>();
        StringBuilder source = new StringBuilder("package com.example; public class Pasted {");
        for (Function<Draft, ?> maker : makers) {
            for (long seed = 0; seed < 15; seed++) {
                Scenario<?> scenario = Scenarios.of(maker)
                        .withRestarts()
                        .withReplays()
                        .withClockMoves()
                        .withBusyStreams()
                        .withQuietSpells()
                        .pack(1, seed)
                        .get(0);
                if (scenario.events().size() <= 40) {
                    source.append(
                            "public static Object s" + scenarios.size() + "() { return " + scenario.toJava() + "; }\n");
                    scenarios.add(scenario);
                }
            }
        }
        Path file = Files.writeString(folder.resolve("Pasted.java"), source + "}");

        assertEquals(
                0,
                ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "-proc:none",
                                "-nowarn",
                                "-cp",
                                System.getProperty("java.class.path"),
                                "-d",
                                folder.toString(),
                                file.toString()));
        Class<?> pasted =
                MethodHandles.lookup().defineClass(Files.readAllBytes(folder.resolve("com/example/Pasted.class")));
        assertTrue(scenarios.size() > 80);
        for (int i = 0; i < scenarios.size(); i++) {
            Scenario<?> again = (Scenario<?>) pasted.getMethod("s" + i).invoke(null);
            assertEquals(scenarios.get(i).toString(), again.toString());
            assertEquals(scenarios.get(i).toJava(), again.toJava());
        }
    }

    private static long endless(long depth) {
        return depth < 0 ? 0 : 1 + endless(depth + 1);
    }

    @Test
    void anEndlessRecursionInATaskIsAFailure() {
        var job = job((shop, sales, state) -> List.of(shop + "=" + endless(0)).iterator());

        assertTrue(violationOf(() -> realSpark().run(job, Scenario.of(Sale.of("a", 0, 1))))
                .getMessage()
                .contains("StackOverflowError at FailuresHelpTest.java"));
    }

    @Test
    void anArrivalOrderFailureOnSparkIsShrunk() {
        var job = job(Sales::count).eventTime("at", ofSeconds(10));

        Violation found = violationOf(() -> Search.over(ANY)
                .onSpark(job, 40, Rules.arrivalOrderChangesNothing(Scenario.of(Sale.of("end", 2_000_000_000L, 1)))));
        assertEquals(3, found.trace().scenario().events().size(), found::getMessage);
    }

    @Test
    void aTimelineAccountsForEveryBatchNumber() {
        Trace<Sale, String> trace = inMemory()
                .run(
                        job(Sales::count).eventTime("at", ofSeconds(1)),
                        Scenario.of(Sale.of("a", 0, 1)).thenBatch(Sale.of("a", 1, 1)));

        assertTrue(Violation.of("A rule.", trace).getMessage().contains("batch 1 (no data"));
    }

    @Test
    void aJobThatIsNotFullyDescribedIsNotBlamed() {
        var keyless = Job.flatMapGroups(new PriceDrops());

        assertTrue(assertThrows(
                        IllegalStateException.class,
                        () -> inMemory().run(keyless, Scenario.of(Quote.of("a", 1, Scenario.START))))
                .getMessage()
                .contains("keyedBy"));
    }

    @Test
    void aContextOfOurOwnIsNeitherChangedNorStopped() {
        LocalSpark.stop();
        SparkContext ours = new SparkContext(new SparkConf()
                .setMaster("local[1]")
                .setAppName("ours")
                .set("spark.driver.host", "127.0.0.1")
                .set("spark.ui.enabled", "false"));
        try {
            int settings = ours.hadoopConfiguration().size();
            assertThat(realSpark().run(job(Sales::count), Scenario.of(Sale.of("a", 0, 1))))
                    .emits("a=1");
            LocalSpark.stop();

            assertTrue(ours.hadoopConfiguration().size() >= settings);
            assertFalse(ours.isStopped());
            assertEquals("200", SparkSession.builder().getOrCreate().conf().get("spark.sql.shuffle.partitions"));
        } finally {
            ours.stop();
        }
    }
}
