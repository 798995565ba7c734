package dev.statekit.workshop.report;

import java.util.List;

/**
 * One lesson of one submission.
 *
 * @param lesson the lesson's folder
 * @param message why the checks did not all run, or empty
 * @param output the start of what the answer printed
 * @param marks one for every check of the lesson
 */
public record Grade(String lesson, Status status, String message, String output, List<Mark> marks) {

    public int score() {
        return marks.stream().mapToInt(Mark::score).sum();
    }

    public int maxScore() {
        return marks.stream().mapToInt(Mark::points).sum();
    }

    public boolean hasScore() {
        return status != Status.GRADER_ERROR;
    }

    /** For a table cell. */
    public String outcome() {
        return (hasScore() ? score() + "/" + maxScore() + " " : "") + status.word();
    }

    /** What to tell the learner about a check that did not pass. */
    public String explain(Mark mark) {
        return mark.report().isEmpty() ? message : mark.report();
    }

    /** Without its texts and pictures, so that a whole class fits in little memory. */
    public Grade brief() {
        return new Grade(
                lesson,
                status,
                "",
                "",
                marks.stream()
                        .map(mark -> new Mark(mark.check(), mark.points(), mark.result(), "", "", 0))
                        .toList());
    }
}
