package dev.statekit.jobs.launch;

/** The command above a {@link Job}: {@code kit run}, or the main class of the jar. */
public interface Launcher {
    /** Runs the job with its answers as services of the thread's context class loader. */
    void launch(Job job) throws Exception;
}
