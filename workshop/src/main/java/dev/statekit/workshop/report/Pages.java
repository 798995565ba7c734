package dev.statekit.workshop.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.commons.text.StringEscapeUtils.escapeHtml4;

import java.net.URLEncoder;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The HTML reports. Each is one file that runs no script and loads nothing. */
final class Pages {
    private static final int MOST_FAILURES_LISTED = 15;
    private static final String FRAME = """
            <!DOCTYPE html>
            <html lang="en">
            <head>
            <meta charset="utf-8">
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <title>%1$s</title>
            <style>
            body { font: 15px/1.45 system-ui, sans-serif; margin: 2rem; color: #1f2328; background: #fff; }
            table { border-collapse: collapse; margin: 1rem 0; }
            th, td { border: 1px solid #d0d7de; padding: .3rem .6rem; text-align: left; vertical-align: top; }
            td small { display: block; color: #444; white-space: nowrap; }
            td a { color: inherit; text-decoration: none; }
            pre { background: #f6f8fa; padding: .8rem; overflow-x: auto; }
            img { max-width: 100%%; }
            summary { cursor: pointer; }
            li { list-style: none; }
            .passed { background: #d3f2dc; }
            .failed { background: #fff1c2; }
            .not-started { background: #f1f1f1; }
            .compile-error, .timeout, .out-of-memory, .crashed { background: #ffd9d6; }
            .grader-error { background: #e4d4ff; }
            </style>
            </head>
            <body>
            <h1>%1$s</h1>
            %2$s</body>
            </html>
            """;

    private Pages() {}

    static String ofSubmission(Graded graded) {
        StringBuilder body = new StringBuilder();
        for (Grade grade : graded.grades()) {
            body.append("<h2 id=\"%s\">%1$s <span class=\"%s\">%s</span></h2>\n"
                    .formatted(escapeHtml4(grade.lesson()), grade.status().word(), grade.outcome()));
            if (!grade.message().isEmpty()) {
                body.append(pre(grade.message()));
            }
            body.append("<ul>\n");
            Mark firstFailure = grade.marks().stream()
                    .filter(mark -> mark.result() == Mark.Result.FAILED)
                    .findFirst()
                    .orElse(null);
            grade.marks().forEach(mark -> body.append(item(grade, mark, mark.equals(firstFailure))));
            body.append("</ul>\n");
            if (!grade.output().isEmpty()) {
                body.append("<details><summary>What the answer printed</summary>")
                        .append(pre(grade.output()))
                        .append("</details>\n");
            }
        }
        return FRAME.formatted(escapeHtml4(graded.name() + ": " + graded.total()), body);
    }

    private static String item(Grade grade, Mark mark, boolean open) {
        String points = grade.hasScore() ? mark.score() + "/" + mark.points() + " " : "";
        String line = (mark.passed() ? "&#10003; " : "&#10007; ") + points + escapeHtml4(mark.check());
        if (mark.report().isEmpty()) {
            return "<li>" + line + "</li>\n";
        }
        // As an image, since the drawing comes from the JVM that ran the learner's code.
        String picture = mark.picture().isEmpty()
                ? ""
                : "<img alt=\"Timeline of the failure\" src=\"data:image/svg+xml;base64,"
                        + Base64.getEncoder().encodeToString(mark.picture().getBytes(UTF_8)) + "\">";
        return "<li><details" + (open ? " open" : "") + "><summary>" + line + "</summary>" + pre(mark.report())
                + picture + "</details></li>\n";
    }

    static String ofClass(List<Graded> all, long seed) {
        StringBuilder body =
                new StringBuilder("<p>" + all.size() + " graded with seed " + seed + ". Keep the seed private.</p>\n");
        body.append("<table>\n<tr><th>Submission</th><th>Total</th>");
        for (Grade grade : all.get(0).grades()) {
            body.append("<th>").append(escapeHtml4(grade.lesson())).append("</th>");
        }
        body.append("</tr>\n");
        Map<String, Integer> failures = new TreeMap<>();
        for (Graded graded : all) {
            String link = "./" + URLEncoder.encode(graded.name(), UTF_8).replace("+", "%20") + "/report.html";
            body.append("<tr><th><a href=\"%s\">%s</a></th><td>%s</td>"
                    .formatted(link, escapeHtml4(graded.name()), graded.total()));
            for (Grade grade : graded.grades()) {
                body.append("<td class=\"%s\"><a href=\"%s#%s\">%s<small>%1$s</small></a></td>"
                        .formatted(
                                grade.status().word(),
                                link,
                                escapeHtml4(grade.lesson()),
                                grade.hasScore() ? grade.score() + "/" + grade.maxScore() : ""));
                grade.marks().stream()
                        .filter(mark -> mark.result() == Mark.Result.FAILED)
                        .forEach(mark -> failures.merge(grade.lesson() + ": " + mark.check(), 1, Integer::sum));
            }
            body.append("</tr>\n");
        }
        body.append(
                "</table>\n<h2>Checks that failed most often</h2>\n<table>\n<tr><th>Submissions</th><th>Check</th></tr>\n");
        failures.entrySet().stream()
                .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
                .limit(MOST_FAILURES_LISTED)
                .forEach(each -> body.append(
                        "<tr><td>" + each.getValue() + "</td><td>" + escapeHtml4(each.getKey()) + "</td></tr>\n"));
        return FRAME.formatted("Grades", body.append("</table>\n"));
    }

    private static String pre(String text) {
        return "<pre>" + escapeHtml4(text) + "</pre>\n";
    }
}
