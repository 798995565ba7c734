package dev.statekit.jobs.launch;

import dev.statekit.jobs.cli.BadInput;
import java.io.PrintWriter;
import java.util.List;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.concurrent.Callable;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Spec;

/** The base of every job. A job is a subcommand of any {@link Launcher}, and does not know which one started it. */
public abstract class Job implements Callable<Integer> {
    @Spec
    private @Nullable CommandSpec spec;

    protected Job() {}

    /** The interfaces of the answers that the job is built on. */
    public abstract List<Class<?>> answers();

    /** The settings are the launcher's, with the master. {@link Sessions#open} adds those of the jobs. */
    public abstract void run(SparkConf conf) throws Exception;

    @Override
    public final Integer call() throws Exception {
        try {
            ((Launcher) command().getParent().getCommand()).launch(this);
        } catch (SparkException e) {
            if (String.valueOf(e.getCondition()).startsWith("FAILED_READ_FILE")) {
                throw new BadInput(e.getMessage() + "\n" + ExceptionUtils.getRootCauseMessage(e), e);
            }
            throw e;
        }
        return CommandLine.ExitCode.OK;
    }

    /** One of {@link #answers()}. */
    protected static <T> T answer(Class<T> type) {
        return ServiceLoader.load(type).findFirst().orElseThrow();
    }

    /** For results. */
    protected final PrintWriter out() {
        return command().getOut();
    }

    /** For progress and remarks. */
    protected final PrintWriter err() {
        return command().getErr();
    }

    /** Whether the user typed this option, whatever its value. */
    protected final boolean given(String option) {
        return given().contains(option);
    }

    protected final List<String> given() {
        return command().getParseResult().matchedOptions().stream()
                .map(OptionSpec::longestName)
                .toList();
    }

    private CommandLine command() {
        return Objects.requireNonNull(spec).commandLine();
    }
}
