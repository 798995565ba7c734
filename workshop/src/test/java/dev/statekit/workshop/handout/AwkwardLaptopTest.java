package dev.statekit.workshop.handout;

import static dev.statekit.workshop.KitRun.CHECKOUT;
import static dev.statekit.workshop.KitRun.kit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.statekit.specs.check.Lesson;
import dev.statekit.specs.check.Workspace;
import dev.statekit.specs.course.Course;
import dev.statekit.workshop.Kit;
import dev.statekit.workshop.WindowsStart;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Spaces and accents in the course's path and the temporary folder's, CRLF sources, Turkish, and a zone 5:45 ahead of UTC.
 * {@code -Djdks=HOME:HOME} names the JDKs, and {@code -Dlessons=02,09} picks lessons. It needs a UTF-8 locale.
 */
@Tag("soak")
@DisabledOnOs(OS.WINDOWS)
class AwkwardLaptopTest {
    /** One of each kind: DStreams, GroupState, RocksDB, Delta and Kafka. */
    private static final List<String> LESSONS =
            List.of(System.getProperty("lessons", "04,08,09,11,13").split(",", -1));

    private static final String LOG =
            "ID,TIME\r\nIşık,2026-03-02 23:30:00\r\nIşık,2026-03-03T00:10:00Z\r\nIşık,2026-03-05 10:00:00\r\n";

    static Stream<String> jdks() {
        return Stream.of(
                System.getProperty("jdks", System.getProperty("java.home")).split(File.pathSeparator, -1));
    }

    @ParameterizedTest
    @MethodSource("jdks")
    void everythingWorks(String jdk, @TempDir Path folder) throws Exception {
        Workspace course = LearnersCopy.write(CHECKOUT, folder.resolve("İşlerim (café) 1"), Course.lessons());
        Course.lessons().forEach(lesson -> kit(course, "solve", lesson.number()));
        kit(course, "reset", "01");
        saveWithCrlf(course.root());
        Path temporary = Files.createDirectory(folder.resolve("geçici dosyalar"));
        String options = "-Duser.language=tr -Duser.country=TR \"-Djava.io.tmpdir=" + temporary + "\"";
        Laptop laptop = new Laptop(
                course.root(),
                Map.of("JAVA_HOME", jdk, "TZ", "Asia/Kathmandu", "JAVA_TOOL_OPTIONS", options),
                List.of());

        assertThat(laptop.run(0, "./kit", "doctor"))
                .contains("can run every lesson")
                .doesNotContain("WARNING");
        assertThat(laptop.run(1, "./kit", "check")).contains("Lesson 01 is not started");
        assertThat(laptop.run(0, "./kit", "hint", "01")).containsIgnoringCase("hint 1");
        assertThat(laptop.run(0, "./kit", "check", "06")).contains("Passed:");
        chainIdsAreThoseOfAnyOtherMachine(laptop, folder);
        for (String number : LESSONS) {
            Lesson lesson = Course.find(number).orElseThrow();
            laptop.run(0, "mvn", "-B", "test", "-pl", "exercises/" + lesson.folder());
            assertThat(course.progress().isDone(lesson)).as(lesson.folder()).isTrue();
        }
        lessonsPassWithNoJvmFlags(laptop, jdk + "/bin/java");
    }

    private static void chainIdsAreThoseOfAnyOtherMachine(Laptop laptop, Path folder) throws Exception {
        String log =
                Files.writeString(laptop.course().resolve("günlük 1.csv"), LOG).toString();
        Path here = folder.resolve("here.csv");
        kit(
                "run",
                "chain-ids",
                "--input",
                log,
                "--key",
                "id",
                "--time",
                "time",
                "--gap",
                "1h",
                "--out",
                here.toString());

        laptop.run(
                0,
                "./kit",
                "run",
                "chain-ids",
                "--input",
                log,
                "--key",
                "id",
                "--time",
                "time",
                "--gap",
                "1h",
                "--out",
                "çıktı.csv");

        assertThat(laptop.course().resolve("çıktı.csv")).hasSameBinaryContentAs(here);
        assertThat(Files.readAllLines(here).stream().map(row -> row.substring(row.lastIndexOf(',') + 1)))
                .containsExactly("position", "1", "2", "1");
    }

    /** As an IDE starts a test, and on the class path that kit.cmd uses. */
    private static void lessonsPassWithNoJvmFlags(Laptop laptop, String java) throws Exception {
        Files.writeString(laptop.course().resolve(".mvn/spark.args"), "");
        Files.writeString(laptop.course().resolve(".mvn/checks.args"), "");
        String start = laptop.course().resolve("workshop/target/start.jar").toString();
        laptop.run(0, java, "-cp", "workshop/target/kit.jar", WindowsStart.class.getName(), "link", ".");
        for (String number : LESSONS) {
            assertThat(laptop.run(0, java, "-cp", start, Kit.class.getName(), "check", number))
                    .contains("Passed:");
        }
    }

    private static void saveWithCrlf(Path course) throws IOException {
        try (Stream<Path> all = Files.walk(course)) {
            for (Path file : all.filter(each -> each.toString().matches(".*\\.(java|md|xml|properties|args)"))
                    .toList()) {
                Files.writeString(file, Files.readString(file).replace("\n", "\r\n"));
            }
        }
    }
}
