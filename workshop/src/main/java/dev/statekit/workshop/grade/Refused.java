package dev.statekit.workshop.grade;

/** A submission that cannot be opened safely. It scores nothing, and the rest of the class is graded. */
final class Refused extends Exception {
    private static final long serialVersionUID = 1L;

    Refused(String cause) {
        super("The submission is refused: " + cause);
    }
}
