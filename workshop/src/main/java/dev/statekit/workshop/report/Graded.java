package dev.statekit.workshop.report;

import java.util.List;

/** A submission's name and its grades, in the order of the lessons. */
public record Graded(String name, List<Grade> grades) {

    public int score() {
        return grades.stream().mapToInt(Grade::score).sum();
    }

    public int maxScore() {
        return grades.stream().mapToInt(Grade::maxScore).sum();
    }

    /** False if the grader failed on any lesson, since the total would then be too low. */
    public boolean hasScore() {
        return grades.stream().allMatch(Grade::hasScore);
    }

    public String total() {
        return hasScore() ? score() + "/" + maxScore() : "not fully graded";
    }

    public Graded brief() {
        return new Graded(name, grades.stream().map(Grade::brief).toList());
    }
}
