package dev.statekit.specs.kafkapipeline;

/** The values of the {@code reason} column in the table of rejects. */
public final class Reasons {
    public static final String TOMBSTONE = "tombstone";
    public static final String MALFORMED = "malformed";
    public static final String MISSING_FIELD = "missing-field";
    public static final String BAD_TIME = "bad-time";
    public static final String FUTURE_TIME = "future-time";
    public static final String LATE = "late";

    private Reasons() {}
}
