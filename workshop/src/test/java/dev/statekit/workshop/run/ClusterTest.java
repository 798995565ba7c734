package dev.statekit.workshop.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.statekit.delta.LocalDelta;
import dev.statekit.specs.chains.ChainedEvent;
import dev.statekit.specs.chains.Event;
import dev.statekit.specs.kafkapipeline.Delivery;
import dev.statekit.specs.kafkapipeline.Tables;
import dev.statekit.specs.sequence.Numbered;
import dev.statekit.workshop.KitRun;
import dev.statekit.workshop.command.KitCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.function.FailableFunction;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerApplicationStart;
import org.apache.spark.scheduler.SparkListenerExecutorRemoved;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Each job runs in local mode, on two executors, and on two of which one is killed. */
@Tag("soak")
@Timeout(value = 20, unit = TimeUnit.MINUTES)
class ClusterTest {
    private static final int RECORDS = Integer.getInteger("soak.records", 20_000);
    private static final Map<String, String> SETTINGS = Map.of(
            "spark.extraListeners", Witness.class.getName(),
            // Work starts only when both executors are there.
            "spark.cores.max", "2",
            "spark.scheduler.minRegisteredResourcesRatio", "1",
            "spark.scheduler.maxRegisteredResourcesWaitingTime", "5m",
            "spark.sql.shuffle.partitions", "4",
            "spark.executor.extraJavaOptions", "-XX:TieredStopAtLevel=1");

    private static Cluster cluster;
    private static volatile Seen seen;

    @TempDir
    Path folder;

    /** What one run did, and after which stage it is to lose an executor. */
    private static final class Seen {
        final Set<String> executors = new HashSet<>();
        int killAfterStage = Integer.MAX_VALUE;
        boolean killOnceCounted;
        int stages;
        int tasksAfterTheLoss;
        boolean killed;
        boolean lost;
    }

    /** Spark makes one for each context, and has passed it every event by the time that the context stops. */
    public static final class Witness extends SparkListener {
        private final Seen run = seen;
        private String application;
        private String lastToWork;

        @Override
        public void onApplicationStart(SparkListenerApplicationStart start) {
            application = start.appId().get();
        }

        @Override
        public void onTaskEnd(SparkListenerTaskEnd task) {
            lastToWork = task.taskInfo().executorId();
            run.executors.add(lastToWork);
            run.tasksAfterTheLoss += run.lost && task.taskInfo().successful() ? 1 : 0;
        }

        @Override
        public void onStageCompleted(SparkListenerStageCompleted stage) {
            run.stages++;
            if (!run.killed
                    && (run.killOnceCounted
                            ? stage.stageInfo().name().startsWith("collect at Places")
                            : run.stages >= run.killAfterStage)) {
                run.killed = true;
                cluster.kill(application, lastToWork);
            }
        }

        @Override
        public void onExecutorRemoved(SparkListenerExecutorRemoved executor) {
            run.lost |= run.killed;
        }
    }

    @BeforeAll
    @Timeout(300)
    static void startCluster(@TempDir Path home) throws Exception {
        cluster = new Cluster(home);
        cluster.start();
    }

    @AfterAll
    static void stopCluster() {
        cluster.close();
    }

    @Test
    void theChainJobGivesTheSameFile() throws Exception {
        Path input = eventLog();
        requireTheSameEverywhere(
                place -> List.of(
                        "run",
                        "chain-ids",
                        "--input",
                        "" + input,
                        "--key",
                        "key",
                        "--time",
                        "at",
                        "--gap",
                        "30m",
                        "--out",
                        place + "/out.csv"),
                place -> Files.readAllLines(place.resolve("out.csv")),
                false);
    }

    @Test
    void theSequenceJobGivesTheSameNumbers() throws Exception {
        Path input = eventLog();
        requireTheSameEverywhere(
                place -> List.of(
                        "run",
                        "sequence",
                        "--input",
                        "" + input,
                        "--table",
                        place + "/table",
                        "--batch",
                        "one",
                        "--order-by",
                        "key",
                        "--out",
                        place + "/out.csv"),
                place -> List.of(Files.readAllLines(place.resolve("out.csv")), numbered(place + "/table")),
                true);
    }

    @Test
    void thePipelineGivesTheSameTables() throws Exception {
        try (FedTopic topic = new FedTopic().send(RECORDS).end()) {
            requireTheSameEverywhere(
                    place -> topic.kitRun(place, "--once", "--max-batch", "" + (topic.records() / 3 + 10)),
                    place -> {
                        Tables tables = topic.requireTheModelIn(place);
                        return List.of(tables.events(), Set.copyOf(tables.rejects()));
                    },
                    false);
        }
    }

    @Test
    void theJarRunsEachJobWithNothingElseOfTheKit() throws Exception {
        Path jar = folder.resolve("jobs.jar");
        assertThat(KitRun.kit("jar", "--out", jar.toString()).exitCode()).isEqualTo(KitCommand.DONE);
        try (FedTopic topic = new FedTopic().send(RECORDS).end()) {
            submit(jar, topic.job(folder, "--once"));
            topic.requireTheModelIn(folder);
        }

        List<Event> events = events();
        SparkSession spark = LocalDelta.newSession();
        Event end = new Event(
                "end", "end", "end", events.get(events.size() - 1).getAt().plus(Duration.ofDays(1)));
        spark.createDataset(Stream.concat(events.stream(), Stream.of(end)).toList(), Encoders.bean(Event.class))
                .write()
                .format("delta")
                .save(folder + "/events");
        submit(
                jar,
                List.of(
                        "chain-ids",
                        "--input",
                        folder + "/events",
                        "--table",
                        folder + "/chains",
                        "--checkpoint",
                        folder + "/chaining",
                        "--once"));
        List<ChainedEvent> chained = spark.read()
                .format("delta")
                .load(folder + "/chains")
                .as(Encoders.bean(ChainedEvent.class))
                .collectAsList();
        FedTopic.requireChains(events, chained);

        submit(
                jar,
                List.of(
                        "sequence",
                        "--input",
                        folder + "/chains",
                        "--format",
                        "delta",
                        "--table",
                        folder + "/numbered",
                        "--batch",
                        "one",
                        "--order-by",
                        "id"));
        Numbered numbered = numbered(folder + "/numbered");
        assertThat(numbered.follow(0)).isTrue();
        assertThat(numbered.rows().stream().map(row -> row.getString(0)).toList())
                .isEqualTo(chained.stream().map(ChainedEvent::getId).sorted().toList());
    }

    /** The kill falls halfway or, if {@code onceCounted}, at the worst moment: between counting and numbering. */
    private void requireTheSameEverywhere(
            Function<Path, List<String>> job, FailableFunction<Path, Object, IOException> result, boolean onceCounted)
            throws IOException {
        Object local = result.apply(run(job, "local", "local[2]", new Seen()));

        Seen whole = new Seen();
        assertThat(result.apply(run(job, "cluster", cluster.url(), whole)).equals(local))
                .as("the same on the cluster")
                .isTrue();
        assertThat(whole.executors).hasSize(2).doesNotContain("driver");

        Seen wounded = new Seen();
        wounded.killAfterStage = whole.stages / 2;
        wounded.killOnceCounted = onceCounted;
        assertThat(result.apply(run(job, "killed", cluster.url(), wounded)).equals(local))
                .as("the same after a kill")
                .isTrue();
        assertThat(wounded.tasksAfterTheLoss)
                .as("tasks after the executor was lost")
                .isPositive();
    }

    private Path run(Function<Path, List<String>> job, String name, String master, Seen watched) throws IOException {
        Path place = Files.createDirectory(folder.resolve(name));
        List<String> arguments = new ArrayList<>(job.apply(place));
        arguments.addAll(List.of("--master", master));
        seen = watched;
        System.getProperties().putAll(SETTINGS);
        try {
            KitRun run = KitRun.kit(arguments.toArray(String[]::new));
            System.out.printf(
                    "%s, %s: %d stages on %s%n%s%s",
                    arguments.get(1), name, watched.stages, watched.executors, run.err(), run.out());

            assertThat(run.exitCode()).as(run.err()).isEqualTo(KitCommand.DONE);
        } finally {
            SETTINGS.keySet().forEach(System::clearProperty);
        }
        return place;
    }

    private static void submit(Path jar, List<String> job) throws Exception {
        try (Child driver = cluster.submit(jar, job)) {
            assertThat(driver.exitCode())
                    .as(() -> StringUtils.right(driver.output(), 20_000))
                    .isZero();
        }
    }

    private static Numbered numbered(String table) {
        return Numbered.collect(LocalDelta.newSession().read().format("delta").load(table), "id");
    }

    private static List<Event> events() {
        return new Traffic(FedTopic.LATENESS)
                .records(0, RECORDS).stream()
                        .flatMap(delivery ->
                                delivery instanceof Delivery.Good good ? Stream.of(good.event()) : Stream.empty())
                        .toList();
    }

    private Path eventLog() throws IOException {
        Stream<String> rows =
                events().stream().map(event -> event.getKey() + "," + event.getId() + "," + event.getAt());
        return Files.write(
                folder.resolve("events.csv"),
                Stream.concat(Stream.of("key,id,at"), rows).toList());
    }
}
