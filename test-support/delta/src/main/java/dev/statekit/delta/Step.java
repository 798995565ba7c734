package dev.statekit.delta;

/**
 * One thing that a writer did. Tables are named by their path within the race's folder.
 *
 * <pre>{@code
 * boolean conflicted = race.transcript().steps().stream().anyMatch(Step.Lost.class::isInstance);
 * }</pre>
 */
public sealed interface Step {
    String writer();

    /** The step in a few words, without the writer's name. */
    String label();

    /** Was stopped before its first step, perhaps having asked whether a table exists: {@code new Started("A")}. */
    record Started(String writer) implements Step {
        @Override
        public String label() {
            return "starts";
        }
    }

    /** Looked at a table, as in {@code new Read("A", "counter", 3)}. The version is -1 if there was no table. */
    record Read(String writer, String table, long version) implements Step {
        @Override
        public String label() {
            return version < 0 ? "finds no " + table : "reads " + table + " v" + version;
        }
    }

    /** Added a version, as in {@code new Committed("A", "counter", 4, "UPDATE")}. */
    record Committed(String writer, String table, long version, String operation) implements Step {
        @Override
        public String label() {
            return "commits " + table + " v" + version + " (" + operation + ")";
        }
    }

    /** Tried to add a version that a rival had taken, as in {@code new Lost("B", "counter", 4)}. */
    record Lost(String writer, String table, long version) implements Step {
        @Override
        public String label() {
            return "finds " + table + " v" + version + " taken";
        }
    }

    /** Was killed, as in {@code new Crashed("A", CrashPoint.after(1))}. */
    record Crashed(String writer, CrashPoint point) implements Step {
        @Override
        public String label() {
            return "CRASHES " + point;
        }
    }

    /** Came to its end, as in {@code new Returned("A", "1..5")}. */
    record Returned(String writer, String result) implements Step {
        @Override
        public String label() {
            return "returns " + result;
        }
    }

    /** Ended in an exception, as in {@code new Threw("B", "ConcurrentAppendException")}. */
    record Threw(String writer, String exception) implements Step {
        @Override
        public String label() {
            return "THROWS " + exception;
        }
    }
}
