package dev.statekit.workshop.report;

/**
 * One check's part in a grade.
 *
 * @param report why it did not pass
 * @param picture the SVG of its failure, or empty
 */
public record Mark(String check, int points, Result result, String report, String picture, long millis) {

    public enum Result {
        PASSED,
        FAILED,
        /** Not started, or never reached. */
        NONE
    }

    public boolean passed() {
        return result == Result.PASSED;
    }

    public int score() {
        return passed() ? points : 0;
    }
}
