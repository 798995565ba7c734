package dev.statekit.workshop.doctor;

import dev.statekit.harness.internals.report.Blame;
import dev.statekit.harness.local.SparkLog;
import dev.statekit.workshop.command.KitCommand;
import java.io.PrintWriter;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;

/** {@code kit doctor}. */
@Command(name = "doctor", description = "Tries what the lessons need of this machine, and says how to mend what fails.")
public final class DoctorCommand extends KitCommand {
    private static final Duration PATIENCE = Duration.ofMinutes(3);
    private static final int NAME_WIDTH = 20;

    @Override
    public Integer call() throws InterruptedException {
        SparkLog.sendToFile();
        return examine(Probes.all(workspace()), PATIENCE, out());
    }

    /** Goes on after a failure, since most lessons need only some of the probes. */
    static int examine(List<Probe> probes, Duration patience, PrintWriter out) throws InterruptedException {
        boolean well = true;
        for (Probe probe : probes) {
            String name = StringUtils.rightPad(probe.name(), NAME_WIDTH);
            FutureTask<String> trial = new FutureTask<>(probe.trial());
            Thread thread = new Thread(trial, probe.name());
            thread.setDaemon(true);
            thread.start();
            try {
                out.println("  ok    " + name + trial.get(patience.toMillis(), TimeUnit.MILLISECONDS));
            } catch (ExecutionException | TimeoutException e) {
                trial.cancel(true);
                well = false;
                LoggerFactory.getLogger(DoctorCommand.class).error("{} failed", probe.name(), e);
                String cause = e instanceof TimeoutException
                        ? "No end after " + patience.toSeconds() + " s"
                        : Blame.explain(Objects.requireNonNull(e.getCause()));
                out.println("  FAIL  " + name + cause);
                out.println("        Needed for " + probe.neededBy() + ". " + advice(probe, e));
            }
        }
        out.println(well ? "This machine can run every lesson." : "The details are in " + SparkLog.file());
        return well ? DONE : FAULT;
    }

    private static String advice(Probe probe, Throwable failure) {
        List<Map.Entry<Class<? extends Throwable>, String>> known = List.of(
                Map.entry(UnknownHostException.class, "Add this machine's name to the hosts file, as 127.0.0.1."),
                Map.entry(SocketException.class, "Let Java listen on 127.0.0.1 in your firewall or VPN."),
                Map.entry(
                        UnsatisfiedLinkError.class,
                        "A native library did not load. Use a 64-bit JDK, and a temporary folder that allows programs:"
                                + " set JAVA_TOOL_OPTIONS to -Djava.io.tmpdir=FOLDER."),
                Map.entry(OutOfMemoryError.class, "Close other programs. A check needs up to 1.5 GB of memory."));
        return known.stream()
                .filter(each -> ExceptionUtils.indexOfType(failure, each.getKey()) >= 0)
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(probe.advice());
    }
}
