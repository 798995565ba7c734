package dev.statekit.workshop.report;

import static org.apache.commons.text.StringEscapeUtils.escapeXml10;

import java.math.BigDecimal;

/** A submission as one of Surefire's test suites. Only a fault of the grader is an error; nothing is skipped. */
final class JUnitXml {
    private JUnitXml() {}

    static String of(Graded graded) {
        StringBuilder cases = new StringBuilder();
        int tests = 0;
        int failures = 0;
        int errors = 0;
        long millis = 0;
        for (Grade grade : graded.grades()) {
            for (Mark mark : grade.marks()) {
                tests++;
                millis += mark.millis();
                cases.append("  <testcase name=\"" + escapeXml10(mark.check()) + "\" classname=\""
                        + escapeXml10(grade.lesson()) + "\" time=\"" + seconds(mark.millis()) + "\">");
                if (!mark.passed()) {
                    String element = grade.hasScore() ? "failure" : "error";
                    failures += grade.hasScore() ? 1 : 0;
                    errors += grade.hasScore() ? 0 : 1;
                    String text = grade.explain(mark);
                    cases.append("<" + element + " message=\""
                            + escapeXml10(text.lines().findFirst().orElse("")) + "\" type=\""
                            + grade.status().word() + "\">" + escapeXml10(text) + "</" + element + ">");
                }
                cases.append("</testcase>\n");
            }
        }
        return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuite name=\"" + escapeXml10(graded.name())
                + "\" time=\""
                + seconds(millis) + "\" tests=\"" + tests + "\" errors=\"" + errors + "\" skipped=\"0\" failures=\""
                + failures
                + "\">\n" + cases + "</testsuite>\n";
    }

    private static String seconds(long millis) {
        return BigDecimal.valueOf(millis, 3).toPlainString();
    }
}
