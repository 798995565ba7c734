package dev.statekit.workshop.report;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.statekit.local.WholeFile;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;

/** Writes the reports into a folder. Each file appears whole or not at all. */
public record Reports(Path folder, Map<String, String> environment) {
    public static final String GRADES = "grades.csv";
    public static final String INDEX = "index.html";

    public void ofSubmission(Graded graded) throws IOException {
        Path own = Files.createDirectories(folder.resolve(graded.name()));
        WholeFile.write(own.resolve("report.html"), Pages.ofSubmission(graded));
        WholeFile.write(own.resolve("junit.xml"), JUnitXml.of(graded));
        WholeFile.write(own.resolve("results.json"), Platforms.gradescope(graded));
        if (environment.containsKey("CLASSROOM") && environment.containsKey("ASSIGNMENT") && graded.hasScore()) {
            WholeFile.write(own.resolve("result.json"), Platforms.classroom(graded, environment));
        } else {
            Files.deleteIfExists(own.resolve("result.json"));
        }
        String summary = environment.getOrDefault("GITHUB_STEP_SUMMARY", "");
        if (!summary.isEmpty()) {
            Files.writeString(
                    Path.of(summary),
                    Platforms.stepSummary(graded),
                    StandardOpenOption.CREATE,
                    StandardOpenOption.APPEND);
        }
    }

    public void ofClass(List<Graded> all, long seed) throws IOException {
        StringWriter text = new StringWriter();
        try (CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(text)) {
            csv.writeRecord("submission", "exercise", "status", "score", "max_score");
            for (Graded graded : all) {
                // The apostrophe makes a spreadsheet show a name such as =SUM(A1) instead of running it.
                String name = graded.name().replaceFirst("^(?=\\s*[=+\\-@])|^(?=[\\t\\r])", "'");
                for (Grade grade : graded.grades()) {
                    String score = grade.hasScore() ? Integer.toString(grade.score()) : "";
                    csv.writeRecord(
                            name, grade.lesson(), grade.status().word(), score, Integer.toString(grade.maxScore()));
                }
            }
        }
        WholeFile.write(folder.resolve(GRADES), text.toString());
        WholeFile.write(folder.resolve(INDEX), Pages.ofClass(all, seed));
    }
}
