package dev.statekit.specs.chains;

/** One way to name a chain. The checks accept any other that tells chains apart. */
public final class ChainId {
    private ChainId() {}

    /**
     * Joins the two with a slash: {@code e1/a}. If either holds a slash itself, the length of the ID goes in front, or
     * ID {@code a/b} on key {@code c} would give the same text as ID {@code a} on key {@code b/c}.
     */
    public static String of(String firstEventId, String key) {
        String joined = firstEventId + "/" + key;
        return firstEventId.contains("/") || key.contains("/") ? firstEventId.length() + "/" + joined : joined;
    }
}
