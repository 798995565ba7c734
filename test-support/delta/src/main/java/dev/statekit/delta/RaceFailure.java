package dev.statekit.delta;

import dev.statekit.harness.internals.report.Blame;
import org.jspecify.annotations.Nullable;

/**
 * A broken rule, with the steps that led to it. The message shows both; a picture can be drawn from the parts.
 *
 * <pre>{@code
 * if (total != 2) throw race.failure("An increment was lost.");
 * }</pre>
 */
public final class RaceFailure extends AssertionError {
    private static final long serialVersionUID = 1L;

    private final String problem;
    private final transient Transcript transcript;

    RaceFailure(String problem, Transcript transcript, @Nullable Throwable cause) {
        super(
                (problem + "\n\n" + SideBySide.text(transcript)).stripTrailing(),
                cause == null ? null : Blame.printable(cause));
        this.problem = problem;
        this.transcript = transcript;
    }

    public String problem() {
        return problem;
    }

    public Transcript transcript() {
        return transcript;
    }
}
