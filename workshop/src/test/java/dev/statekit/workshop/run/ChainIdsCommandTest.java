package dev.statekit.workshop.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.statekit.harness.local.LocalSpark;
import dev.statekit.specs.chains.ChainedEvent;
import dev.statekit.specs.chains.Event;
import dev.statekit.specs.orderedchains.ChainModel;
import dev.statekit.workshop.KitRun;
import dev.statekit.workshop.command.KitCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChainIdsCommandTest {
    @TempDir
    Path folder;

    private KitRun chain(String text, String gap) throws IOException {
        Files.writeString(folder.resolve("in.csv"), text);
        return KitRun.kit(
                "run",
                "chain-ids",
                "--input",
                folder.resolve("in.csv").toString(),
                "--key",
                "user",
                "--time",
                "at",
                "--gap",
                gap,
                "--out",
                folder.resolve("out.csv").toString());
    }

    @Test
    void everyRowComesOutInTheFilesOrderWhateverItsTime() throws IOException {
        KitRun run = chain("""
                \uFEFFUser;At;Note
                =a;2024/01/01 12:00:00.0005;past the gap by half a millisecond
                =a;2024-01-01T11:00:00Z;"tie, first"
                ;;
                b;1931-05-01 00:00;before 1970
                =a;2024-01-01T12:00:00+01:00;tie
                =a;2024-01-01 10:00;exactly the gap before
                """.replace("\n", "\r\n"), "1h");

        assertThat(run.out()).as(run.err()).contains("5 rows, 2 keys, 3 chains, longest chain 3");
        assertThat(Files.readAllLines(folder.resolve("out.csv")))
                .containsExactly(
                        "User,At,Note,chain_id,position",
                        "=a,2024/01/01 12:00:00.0005,past the gap by half a millisecond,2024-01-01T12:00:00.000500Z/=a,1",
                        "=a,2024-01-01T11:00:00Z,\"tie, first\",2024-01-01T10:00:00Z/=a,2",
                        "b,1931-05-01 00:00,before 1970,1931-05-01T00:00:00Z/b,1",
                        "=a,2024-01-01T12:00:00+01:00,tie,2024-01-01T10:00:00Z/=a,3",
                        "=a,2024-01-01 10:00,exactly the gap before,2024-01-01T10:00:00Z/=a,1");
    }

    @Test
    void aFileOfSeveralBatchesEqualsTheModel() throws IOException {
        Random random = new Random(1);
        List<Event> events = new ArrayList<>();
        StringBuilder text = new StringBuilder("user,at\n");
        for (int row = 0; row < 120_000; row++) {
            // Few distinct times, so that ties lie across the cut between batches.
            Instant at = Instant.ofEpochSecond(1_700_000_000L + 60L * random.nextInt(500));
            events.add(new Event("u" + random.nextInt(300), "r" + (1_000_000 + row), "", at));
            text.append(events.get(row).getKey())
                    .append(',')
                    .append(at.toEpochMilli())
                    .append('\n');
        }

        KitRun run = chain(text.toString(), "2m");

        assertThat(run.err()).contains("Chained slice 2 of 2");
        Map<String, ChainedEvent> model = new ChainModel(Duration.ofMinutes(2)).rows(events);
        List<String> lines = Files.readAllLines(folder.resolve("out.csv"));
        Map<String, String> chains = new HashMap<>();
        for (int row = 0; row < events.size(); row++) {
            String[] cells = lines.get(row + 1).split(",", -1);
            ChainedEvent right = model.get(events.get(row).getId());
            assertThat(Long.parseLong(cells[3])).isEqualTo(right.getPosition());
            assertThat(chains.computeIfAbsent(cells[2], id -> right.getChainId()))
                    .isEqualTo(right.getChainId());
        }
        assertThat(chains).hasSize((int)
                model.values().stream().filter(row -> row.getPosition() == 1).count());
    }

    @Test
    void aChainKeepsItsIdWhateverHappensToOtherRows() throws IOException {
        chain("user,at\nb,2024-01-02 10:00\na,2024-01-02 10:00\na,2024-01-02 10:30\n", "1h");
        String id = ids().get(1);

        // Rows of this key and others come and go: earlier, before 1970, tied with the first row, and in another order.
        chain(
                "user,at\na,2024-01-02 10:45\nZ/a,2024-01-02 10:00\na,1960-01-01\n" + "a,2024-01-02 10:00\n".repeat(9),
                "1h");

        assertThat(ids().get(0)).isEqualTo(id);
        assertThat(ids().subList(3, 12)).containsOnly(id);
        assertThat(ids().subList(0, 3)).doesNotHaveDuplicates();
    }

    @Test
    void parquetPartsAreReadInTheirOrderWithANestedKey() throws IOException {
        Path parts = folder.resolve("log [1]");
        SparkSession spark = LocalSpark.session();
        // The later part is the larger, which Spark would read first.
        for (int part : new int[] {2, 10}) {
            spark.sql("SELECT named_struct('id', 7) AS user, timestamp'2024-01-01 10:00:00.000001Z' AS at,"
                            + " nullif(id + " + part + ", 2) AS n FROM range(0, " + (part == 2 ? 1 : 2) + ", 1, 1)")
                    .write()
                    .parquet(parts + "/part=" + part);
        }

        KitRun run = KitRun.kit(
                "run",
                "chain-ids",
                "--input",
                "" + parts,
                "--key",
                "user.id",
                "--time",
                "at",
                "--gap",
                "1h",
                "--out",
                folder + "/out.csv");

        String start = "\"{\"\"id\"\":7}\",2024-01-01 10:00:00.000001,";
        assertThat(run.exitCode()).as(run.err()).isZero();
        assertThat(Files.readAllLines(folder.resolve("out.csv")))
                .containsExactly(
                        "user,at,n,part,chain_id,position",
                        start + ",2,2024-01-01T10:00:00.000001Z/7,1",
                        start + "10,10,2024-01-01T10:00:00.000001Z/7,2",
                        start + "11,10,2024-01-01T10:00:00.000001Z/7,3");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --key k --time t --gap 1h --out o --lateness 1h | --lateness does not go with --out
            --key k --time t --gap 1h --out o --table t     | --table does not go with --out
            --table t --checkpoint c --time-format d/M/yyyy | --time-format does not go with --table
            --key k --time t --out o                        | needs --key, --time, --gap and --out
            --table s3a://bucket.invalid/t --checkpoint c   | S3DynamoDBLogStore
            --table t --checkpoint c --master yarn          | --master yarn is not
            """)
    void optionsThatCannotBeMetAreRefused(String options, String cause) {
        KitRun run = KitRun.kit(("run chain-ids --input in.csv " + options).split(" "));

        assertThat(run.err()).contains(cause);
        assertThat(run.exitCode()).isEqualTo(2);
    }

    private List<String> ids() throws IOException {
        return Files.readAllLines(folder.resolve("out.csv")).stream()
                .skip(1)
                .map(line -> line.split(",", -1)[2])
                .toList();
    }

    @Test
    void parquetInNanosecondsIsRefusedWithTheFix() {
        Path input = KitRun.CHECKOUT.root().resolve("workshop/src/test/resources/nanoseconds.parquet");

        KitRun run = KitRun.kit(
                "run",
                "chain-ids",
                "--input=" + input,
                "--key=u",
                "--time=t",
                "--gap=1h",
                "--out=" + folder + "/out.csv");

        PipelineLossTest.requireRefused(run, "times in nanoseconds", "coerce_timestamps");
    }

    @Test
    void keysThatLookTheSameAreOneKey() throws IOException {
        KitRun run = chain("user,at\nCaf\u00E9,2024-01-01\n Cafe\u0301 ,2024-01-01\ncaf\u00E9,2024-01-01\n", "1h");

        assertThat(run.out()).contains("3 rows, 2 keys, 2 chains");
    }

    @Test
    void aFileWithNoRowsGivesAHeader() throws IOException {
        assertThat(chain("user,at\n", "1h").exitCode()).isZero();
        assertThat(folder.resolve("out.csv")).hasContent("user,at,chain_id,position");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            user,when/a,2024-01-01                | 1h    | no column "at"
            user,at/a,2024-01-01/ ,2024-01-01     | 1h    | line 3: the key in column "user" is empty
            user,at/a,2024-01-01/a,soon           | 1h    | line 3
            user,at/a,01.02.2024                  | 1h    | --time-format
            user,at/a,2024-01-01                  | 24    | not a span of time
            user,at/a,2024-01-01                  | 0.5ms | whole milliseconds
            """)
    void badInputExitsTwoWithTheCauseAndWritesNothing(String lines, String gap, String cause) throws IOException {
        KitRun run = chain(lines.replace('/', '\n'), gap);

        assertThat(run.exitCode()).isEqualTo(KitCommand.BAD_INPUT);
        assertThat(run.err()).contains(cause);
        assertThat(folder.toFile().list()).containsExactly("in.csv");
    }
}
