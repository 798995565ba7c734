package dev.statekit.workshop.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Element;

class ReportsTest {
    private static final String NAME = "=SUM(1,2) [x](y) & 'z'";
    private static final String MESSAGE = "<script>List<T>]]>\u0000\n```\n# forged";
    private static final List<Mark> MARKS = List.of(
            new Mark("first", 2, Mark.Result.PASSED, "", "", 1500),
            new Mark("second", 3, Mark.Result.FAILED, MESSAGE, "<svg/>", 5));
    private static final Graded GRADED =
            new Graded(NAME, List.of(new Grade("06-chain-ids", Status.FAILED, "", MESSAGE, MARKS)));

    @TempDir
    Path folder;

    private void write(Graded graded) throws IOException {
        Reports reports = new Reports(
                folder,
                Map.of(
                        "CLASSROOM",
                        "c",
                        "ASSIGNMENT",
                        "a",
                        "COMMIT_URL",
                        "u",
                        "GITHUB_STEP_SUMMARY",
                        folder.resolve("summary.md").toString()));
        reports.ofSubmission(graded);
        reports.ofClass(List.of(graded.brief()), 42);
    }

    private JsonNode json(String name) throws IOException {
        return new ObjectMapper().readTree(folder.resolve(NAME).resolve(name).toFile());
    }

    @Test
    void aLearnersTextStaysText() throws Exception {
        write(GRADED);

        assertThat(Files.readAllLines(folder.resolve("grades.csv")))
                .endsWith("\"'" + NAME + "\",06-chain-ids,failed,2,5");
        assertThat(folder.resolve(NAME).resolve("report.html"))
                .content()
                .contains("&lt;script&gt;")
                .doesNotContain("<script", "<svg");
        assertThat(folder.resolve("index.html"))
                .content()
                .contains("href=\"./%3DSUM%281%2C2%29%20", "&amp; 'z'", "06-chain-ids: second");
        assertThat(folder.resolve("summary.md"))
                .content()
                .contains("\\[x\\]\\(y\\)", "\n    <script>", "\n    # forged");
        Element suite = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(folder.resolve(NAME).resolve("junit.xml").toFile())
                .getDocumentElement();
        assertThat(List.of("name", "tests", "failures", "errors", "skipped", "time"))
                .map(suite::getAttribute)
                .containsExactly(NAME, "2", "1", "0", "0", "1.505");
        assertThat(suite.getElementsByTagName("failure").item(0).getTextContent())
                .isEqualTo(MESSAGE.replace("\u0000", ""));
    }

    @Test
    void thePlatformsGetTheirFields() throws IOException {
        write(GRADED);

        JsonNode test = json("results.json").at("/tests/1");
        assertThat(json("results.json").get("score").asInt()).isEqualTo(2);
        assertThat(List.of("score", "max_score", "status", "number", "output", "output_format", "visibility"))
                .map(field -> test.get(field).asText())
                .containsExactly("0", "3", "failed", "06.2", MESSAGE, "text", "visible");
        JsonNode result = json("result.json");
        assertThat(List.of(
                        "/schema",
                        "/classroom",
                        "/commit",
                        "/score",
                        "/max-score",
                        "/tests/0/test-name",
                        "/tests/0/passed"))
                .map(path -> result.at(path).asText())
                .containsExactly("classroom50/result/v1", "c", "u", "2", "5", "06-chain-ids: first", "true");
        assertThat(result.get("datetime").asText()).matches("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\dZ");
    }

    @Test
    void aFaultOfTheGraderIsNeverAZero() throws IOException {
        write(GRADED);
        write(new Graded(NAME, List.of(new Grade("06-chain-ids", Status.GRADER_ERROR, "No JVM", "", MARKS))));

        assertThat(folder.resolve("grades.csv")).content().endsWith(",grader-error,,5\n");
        assertThat(folder.resolve("index.html"))
                .content()
                .contains("not fully graded")
                .doesNotContain("2/5");
        assertThat(json("results.json").fieldNames()).toIterable().containsExactly("output_format", "output");
        assertThat(folder.resolve(NAME).resolve("result.json")).doesNotExist();
    }
}
