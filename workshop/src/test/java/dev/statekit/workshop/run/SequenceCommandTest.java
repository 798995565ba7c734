package dev.statekit.workshop.run;

import static dev.statekit.workshop.KitRun.kit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.statekit.delta.LocalDelta;
import dev.statekit.harness.local.LocalSpark;
import dev.statekit.workshop.KitRun;
import dev.statekit.workshop.command.KitCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SequenceCommandTest {
    @TempDir
    Path folder;

    private Path table;

    /** The command starts a Spark of its own, and a JVM can have only one. */
    @BeforeAll
    static void stopTheSharedSpark() {
        LocalSpark.session().stop();
    }

    @BeforeEach
    void nameTheTable() {
        table = folder.resolve("the 100% table");
    }

    private KitRun run(String batch, String csv, String... options) throws IOException {
        Path input = Files.writeString(folder.resolve("in.csv"), csv);
        List<String> arguments = new ArrayList<>(List.of("run", "sequence", "--batch", batch));
        arguments.addAll(List.of("--input", input.toString(), "--table", table.toString()));
        arguments.addAll(List.of("--out", folder.resolve("out.csv").toString()));
        arguments.addAll(List.of(options));
        return kit(arguments.toArray(String[]::new));
    }

    private String numbered(String batch, String csv, String... options) throws IOException {
        KitRun run = run(batch, csv, options);
        assertThat(run.exitCode()).as(run.err()).isZero();
        return Files.readString(folder.resolve("out.csv"));
    }

    private void assertRefused(String cause, String batch, String csv, String... options) throws IOException {
        List<Path> before = files();
        KitRun run = run(batch, csv, options);
        assertThat(run.err()).contains(cause);
        assertThat(run.exitCode()).isEqualTo(KitCommand.BAD_INPUT);
        assertThat(files()).isEqualTo(before);
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> all = Files.exists(table) ? Files.walk(table) : Stream.empty()) {
            return all.sorted().toList();
        }
    }

    @Test
    void batchesContinueAndOnlyTheSameRowsMayComeAgain() throws IOException {
        String header = "case:concept:name,Unit price (a.b`),_id";
        assertThat(numbered("one", header + "\nb,1,\na,\"2,5\",x\nb,1,\n", "--start", "100"))
                .isEqualTo(header + ",tno\nb,1,,101\na,\"2,5\",x,102\nb,1,,103\n");

        String turned = "_ID,CASE:concept:name,Unit price (a.b`)";
        assertThat(numbered(
                        "two",
                        turned + "\n2024-01-01T09:00:00Z,c,10\n2024-01-01T10:00:00+02:00,d,10\n2024-01-02,e,9\n",
                        "--order-by",
                        "unit price (a.b`),_id"))
                .isEqualTo(turned + ",tno\n2024-01-01T09:00:00Z,c,10,106\n2024-01-01T10:00:00+02:00,d,10,105\n"
                        + "2024-01-02,e,9,104\n");

        List<Path> stored = files();
        assertThat(numbered("one", header + "\na,\"2,5\",x\nb,1,\nb,1,\n"))
                .isEqualTo(header + ",tno\na,\"2,5\",x,102\nb,1,,101\nb,1,,103\n");
        assertThat(files()).isEqualTo(stored);

        assertRefused("Batch one is already stored with other rows", "one", header + "\nb,1,\na,\"2,5\",x\n");
        assertRefused("has other columns", "three", "case:concept:name,Unit price (a.b`)\nb,1\n");
    }

    @Test
    void aDeltaTableThatIsNoSequenceIsRefused() throws IOException {
        LocalDelta.newSession()
                .sql("SELECT 'x' AS a, 1L AS tno")
                .write()
                .format("delta")
                .save(table.toString());
        stopTheSharedSpark();
        assertRefused("was not made by this answer", "one", "a\ny\n");
    }

    @Test
    void aFolderWithOtherFilesIsRefused() throws IOException {
        Files.writeString(Files.createDirectory(table).resolve("notes.txt"), "mine");
        assertRefused("is not a Delta table, and is not empty", "one", "a\nx\n");
    }

    @Test
    void badInputIsRefusedBeforeATableIsMade() throws IOException {
        assertRefused("already has a column", "one", "a,TNO\nx,1\n");
        assertRefused("cannot tell apart", "one", "a,A\nx,1\n");
        assertRefused("which the table needs itself", "one", "a,_batch\nx,1\n");
        assertRefused("line 3", "one", "a,b\nx,1\ny,\"2\n");
        assertRefused("--batch needs a name", " ", "a\nx\n");
        assertRefused("--start must be", "one", "a\nx\n", "--start", "-1");
        assertRefused("has no column", "one", "a\nx\n", "--order-by", "b");
    }

    @Test
    void noOptionIsDropped() throws IOException {
        String zoned = "name,issued\nJo,02/01/2024 09:30 CET\nAl,15/12/2023 10:00 CET\n";
        String format = "d/M/yyyy H:mm";
        String line = "line 2: \"02/01/2024 09:30 CET\" in column \"issued\" is not a real time";
        assertRefused(line, "one", zoned, "--order-by", "issued", "--time-format", format);
        assertRefused(line, "one", zoned, "--order-by", "name,issued", "--time-format", format);
        assertRefused("line 2: \"Jo\"", "one", zoned, "--order-by", "name", "--time-format", format);
        assertRefused("line 2: \"7\"", "one", "a\n7\n8\n", "--order-by", "a", "--time-format", format);
        assertRefused(
                "line 3: \"soon\"",
                "one",
                "a\n1/1/2024 9:00\nsoon\nlater\n",
                "--order-by",
                "a",
                "--time-format",
                format);
        assertRefused("needs --order-by", "one", zoned, "--time-format", format);
        assertRefused("needs --order-by", "one", zoned, "--as-text");
        assertRefused("Give one of them", "one", zoned, "--order-by", "issued", "--as-text", "--time-format", format);
        assertRefused("Leave out --format", "one", zoned, "--format", "parquet");
        assertRefused("has no column \"a.c\"", "one", "{\"a\":{\"b\":1}}\n", "--order-by", "a.c");
    }

    @Test
    void theOutputStaysOutOfTheTableAndOffTheInput() throws IOException {
        Path input = Files.writeString(folder.resolve("in.csv"), "a\nx\n");
        Path commit =
                Files.createDirectories(folder.resolve("other/_delta_log")).resolve("00000000000000000000.json");
        Files.writeString(commit, "kept");
        Files.createDirectory(table);
        for (Path out : List.of(commit, table.resolve("out.csv"), input)) {
            KitRun run = kit(
                    "run", "sequence", "--batch", "b", "--input", "" + input, "--table", "" + table, "--out", "" + out);

            assertThat(run.err()).contains("Name a place outside it");
            assertThat(run.exitCode()).isEqualTo(2);
        }
        assertThat(commit).hasContent("kept");
        assertThat(table).isEmptyDirectory();
    }

    @Test
    void aReleasedTableGoesOnUntilSomeoneDeletesFromIt() throws IOException {
        table = Released.copy("kit-sequence", folder);
        String header = "Invoice No,amount (EUR)";
        KitRun again = run("may", header + "\nB-7,10.50\nA-1,007\nB-7,10.50\n", "--order-by", "Invoice No");
        assertThat(again.err()).contains("was stored before");
        assertThat(folder.resolve("out.csv")).hasContent(header + ",tno\nB-7,10.50,101\nA-1,007,102\nB-7,10.50,103");
        assertThat(numbered("june", header + "\nC-1,5\n")).endsWith("C-1,5,104\n");

        SparkSession spark = LocalDelta.newSession();
        spark.sql("ALTER TABLE delta.`" + table + "` SET TBLPROPERTIES (delta.appendOnly = false)");
        spark.sql("DELETE FROM delta.`" + table + "` WHERE tno = 104");
        stopTheSharedSpark();

        assertRefused("DELETE in version 3", "july", header + "\nD-1,6\n");
    }

    @Test
    void aNestedKeyOrdersTheRows() throws IOException {
        assertThat(numbered("one", "{\"user\":{\"id\":10}}\n{\"user\":{\"id\":9}}\n", "--order-by", "user.id"))
                .isEqualTo("user,tno\n\"{\"\"id\"\":10}\",2\n\"{\"\"id\"\":9}\",1\n");
    }

    @Test
    void parquetKeepsItsTypesAndGetsTheSameCare() throws IOException {
        LocalSpark.session()
                .sql(
                        "SELECT named_struct('id', id) AS user, code AS `the code` FROM VALUES (2, '1'), (1, '10'), (1, '9') t(id, code)")
                .coalesce(1)
                .write()
                .parquet(folder + "/in");

        KitRun run = kit(
                "run",
                "sequence",
                "--batch",
                "b",
                "--input",
                folder + "/in",
                "--table",
                "" + table,
                "--order-by",
                "user.id,the code",
                "--out",
                folder + "/out.csv");

        assertThat(run.exitCode()).as(run.err()).isZero();
        assertThat(Files.readAllLines(folder.resolve("out.csv")))
                .containsExactly(
                        "user,the code,tno",
                        "\"{\"\"id\"\":2}\",1,3",
                        "\"{\"\"id\"\":1}\",10,2",
                        "\"{\"\"id\"\":1}\",9,1");
        assertRefused("table: user (struct<id:int>), the code", "text", "user,the code\n1,2\n");
    }

    @Test
    void aFooterGetsNoNumber() throws IOException {
        assertRefused("line 4: the last row, \"Total\", looks like a footer", "one", "a,b,c\nx,p,1\ny,q,2\nTotal,,3\n");
        assertRefused("looks like a footer", "one", "```csv\na,b\nx,p\ny,q\n```\n");
        assertThat(numbered("one", "a,b\nx,1\nTotal,2\n")).endsWith("Total,2,2\n");
    }

    @Test
    void theOptionsSettleAnUnclearOrder() throws IOException {
        String days = "day\n01/02/2024\n31/01/2024\n";
        assertThat(numbered("times", days, "--order-by", "day", "--time-format", "d/M/yyyy"))
                .isEqualTo("day,tno\n01/02/2024,2\n31/01/2024,1\n");
        assertThat(numbered("text", days, "--order-by", "day", "--as-text"))
                .isEqualTo("day,tno\n01/02/2024,3\n31/01/2024,4\n");
    }

    @Test
    void anOrderThatWouldBeAGuessIsRefused() throws IOException {
        assertRefused("\"n/a\" is not a plain number", "one", "a,b\nx,10\nx,9\nx,n/a\n", "--order-by", "b");
        assertRefused("--time-format", "one", "a,b\nx,01/02/2024\nx,31/01/2024\n", "--order-by", "b");
        assertRefused("--time-format", "one", "a,b\nx,2 Jan 2024\nx,1 Feb 2024\n", "--order-by", "b");
        for (String cells : List.of(
                "02/01/2024 09:30 CET|15/12/2023 10:00 CET",
                "2 Mai 2024|1 Okt. 2023",
                "10 EUR|9 EUR",
                "2024-01-02T09:30+01:00[Europe/Paris]",
                "Tue Jan 02 09:30:00 CET 2024",
                "n/a|n/a|n/a|10|9")) {
            assertRefused("cannot order by", "one", "a;b\nx;" + cells.replace("|", "\nx;") + "\n", "--order-by", "b");
        }
        assertRefused("Write numbers as", "one", "a;b\nx;10,5\nx;9,5\n", "--order-by", "b");
    }
}
