package dev.statekit.workshop.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.statekit.delta.LocalDelta;
import dev.statekit.workshop.KitRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** chain-ids from table to table. */
@ExtendWith(SmallData.class)
class ChainedTableTest {
    @TempDir
    Path folder;

    /** The checkpoint has stored e1 and e2, holds e3 at 10:35, and has its watermark at 10:25. */
    @Test
    void aReleasedCheckpointGoesOnAndEveryRowIsAccountedFor() throws IOException {
        for (String name : List.of("events", "jar-chains", "jar-checkpoint")) {
            Released.copy(name, folder);
        }
        add("""
                ('a', 'e4', '2024-01-01 10:50'), ('a', 'e4', '2024-01-01 10:50'), ('a', 'e5', '2024-01-01 11:06'),
                ('a', 'late', '2024-01-01 10:25'), (NULL, 'no key', '2024-01-01 10:50'), ('a', 'no time', NULL),
                ('a', 'old', '1969-01-01'), ('a', 'future', '2999-01-01'),
                ('c', 'e1', '2024-01-01 10:25:30'), ('c', 'e1', '2024-01-01 10:56'), ('d', 'untyped', '2024-01-01 10:30')""");
        assertThat(run()).contains("rows 7, rejects 5, late 1").contains("for a later event: 1.");

        // As after a kill between the last batch's writes and its commit.
        Files.delete(folder.resolve("jar-checkpoint/commits/3"));
        // The ID e1 starts two more chains of a, and the second one that it started of c goes on.
        add("""
                ('a', 'e5', '2024-01-01 11:06'), ('b', 'e6', '2024-01-01 14:00'), ('c', 'e8', '2024-01-01 11:00'),
                ('a', 'e1', '2024-01-01 12:00'), ('a', 'e7', '2024-01-01 12:01'), ('a', 'e1', '2024-01-01 13:00')""");
        assertThat(run()).contains("for a later event: 1.");

        assertThat(rows("jar-chains", "id", "chainId", "position"))
                .containsExactlyInAnyOrder(
                        "e1 e1/a 1",
                        "e2 e1/a 2",
                        "e3 e1/a 3",
                        "e4 e1/a 4",
                        "e5 e1/a 5",
                        "e1 e1/c 1",
                        "e1 e1/c@1704106560000000 1",
                        "e8 e1/c@1704106560000000 2",
                        "untyped untyped/d 1",
                        "e1 e1/a@1704110400000000 1",
                        "e7 e1/a@1704110400000000 2",
                        "e1 e1/a@1704114000000000 1");
        assertThat(rows("jar-chains-rejects", "id", "reason"))
                .containsExactlyInAnyOrder(
                        "e4 repeated",
                        "e5 repeated",
                        "late late",
                        "no key missing-field",
                        "no time missing-field",
                        "old bad-time",
                        "future future-time");
        assertThat(folder.resolve("jar-checkpoint/state/0").toFile().list())
                .as("the state stores that the checkpoint began with")
                .containsOnly("0", "1", "2", "_metadata");
    }

    private void add(String values) {
        LocalDelta.newSession()
                .sql("SELECT key, id, if(id = 'untyped', NULL, 'view') AS type, timestamp(at) AS at FROM VALUES "
                        + values + " t(key, id, at)")
                .write()
                .format("delta")
                .mode("append")
                .save(folder + "/events");
    }

    private String run() {
        KitRun run = KitRun.kit(
                "run",
                "chain-ids",
                "--once",
                "--input",
                folder + "/events",
                "--table",
                folder + "/jar-chains",
                "--checkpoint",
                folder + "/jar-checkpoint");
        assertThat(run.exitCode()).as(run.err()).isZero();
        return run.out();
    }

    private List<String> rows(String table, String... columns) {
        return LocalDelta.newSession()
                .read()
                .format("delta")
                .load(folder + "/" + table)
                .selectExpr(columns)
                .collectAsList()
                .stream()
                .map(row -> row.mkString(" "))
                .toList();
    }
}
