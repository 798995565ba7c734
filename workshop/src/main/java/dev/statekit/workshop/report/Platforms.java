package dev.statekit.workshop.report;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Results in the forms that Gradescope, Classroom 50 and GitHub Actions read. */
final class Platforms {
    private Platforms() {}

    /** With no score at all where the grader failed, so that Gradescope shows an error and not a zero. */
    static String gradescope(Graded graded) {
        ObjectNode results = JsonNodeFactory.instance.objectNode().put("output_format", "text");
        if (!graded.hasScore()) {
            return results.put(
                            "output",
                            "The grader failed, and this is not your grade. Tell your instructor.\n"
                                    + graded.grades().stream()
                                            .filter(grade -> !grade.hasScore())
                                            .map(Grade::message)
                                            .collect(Collectors.joining("\n")))
                    .toPrettyString();
        }
        results.put("score", graded.score()).put("test_output_format", "text").put("test_name_format", "text");
        ArrayNode tests = results.putArray("tests");
        for (Grade grade : graded.grades()) {
            int index = 0;
            for (Mark mark : grade.marks()) {
                tests.addObject()
                        .put("number", grade.lesson().split("-", -1)[0] + "." + ++index)
                        .put("name", name(grade, mark))
                        .put("score", mark.score())
                        .put("max_score", mark.points())
                        .put("status", mark.passed() ? "passed" : "failed")
                        .put("output", mark.passed() ? "" : grade.explain(mark))
                        .put("output_format", "text")
                        .put("visibility", "visible");
            }
        }
        return results.toPrettyString();
    }

    static String classroom(Graded graded, Map<String, String> environment) {
        Map<String, String> identity = new LinkedHashMap<>();
        identity.put("classroom", "CLASSROOM");
        identity.put("assignment", "ASSIGNMENT");
        identity.put("submission", "SUBMISSION_TAG");
        identity.put("commit", "COMMIT_URL");
        identity.put("release", "RELEASE_URL");
        identity.put("review", "REVIEW_URL");
        ObjectNode result = JsonNodeFactory.instance.objectNode().put("schema", "classroom50/result/v1");
        identity.forEach((field, variable) -> result.put(field, environment.getOrDefault(variable, "")));
        if (result.path("review").asText().isEmpty()) {
            result.set("review", result.get("commit"));
        }
        result.put("datetime", Instant.now().truncatedTo(ChronoUnit.SECONDS).toString())
                .put("score", graded.score())
                .put("max-score", graded.maxScore());
        ArrayNode tests = result.putArray("tests");
        for (Grade grade : graded.grades()) {
            grade.marks()
                    .forEach(mark -> tests.addObject()
                            .put("test-name", name(grade, mark))
                            .put("passed", mark.passed())
                            .put("score", mark.score())
                            .put("max-score", mark.points()));
        }
        return result.toPrettyString();
    }

    /** The seed stays out of it, since learners can read a run's page. */
    static String stepSummary(Graded graded) {
        StringBuilder text = new StringBuilder("## " + markdown(graded.name()) + ": " + graded.total() + "\n\n");
        text.append("| Lesson | Result |\n|---|---|\n");
        graded.grades().forEach(grade -> text.append("| " + grade.lesson() + " | " + grade.outcome() + " |\n"));
        for (Grade grade : graded.grades()) {
            List<Mark> lost =
                    grade.marks().stream().filter(mark -> !mark.passed()).toList();
            if (!lost.isEmpty() && grade.status() != Status.NOT_STARTED) {
                // An indented block has no closing fence that a message could forge.
                text.append("\n### " + name(grade, lost.get(0)) + "\n\n")
                        .append(grade.explain(lost.get(0)).indent(4));
            }
        }
        return text.append('\n').toString();
    }

    private static String name(Grade grade, Mark mark) {
        return grade.lesson() + ": " + mark.check();
    }

    private static String markdown(String text) {
        return text.replaceAll("\\p{Punct}", "\\\\$0").replaceAll("\\R", " ");
    }
}
