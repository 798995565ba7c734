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
        assertRefused("Write numbers as", "one", "a;b\nx;10,5\nx;9,5\n", "--order-by", "b");
    }
}
