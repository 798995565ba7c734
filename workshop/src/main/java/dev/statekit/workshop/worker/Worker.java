package dev.statekit.workshop.worker;

import dev.statekit.harness.internals.report.Blame;
import dev.statekit.specs.check.Verdict;
import dev.statekit.specs.check.Workspace;
import java.io.EOFException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.apache.commons.lang3.StringUtils;

/** The child JVM. It takes requests on standard input, answers in {@link Frames}, and ends when its input does. */
public final class Worker {
    static final String READY = "ready";
    static final String CHECKED = "checked";
    static final String ENDED = "ended";

    private static final int LONGEST_REPORT = 20_000;
    private static final long FULL_DISK = 1 << 20;

    private final Frames frames;
    private final PrintStream out;
    private final Workspace workspace = Workspace.ofThisJvm();
    private CompletableFuture<Boolean> superseded = new CompletableFuture<>();
    private volatile CompletableFuture<?> rehearsal = CompletableFuture.completedFuture(true);

    /** What a parent sends besides requests. */
    enum Order {
        CANCEL,
        REHEARSE
    }

    private Worker(Frames frames, PrintStream out) {
        this.frames = frames;
        this.out = out;
    }

    public static void main(String[] arguments) throws IOException, ClassNotFoundException {
        PrintStream out = new PrintStream(new FileOutputStream(FileDescriptor.out), false, StandardCharsets.UTF_8);
        // Through one stream, so that nothing printed lands inside a frame; shielded, so that an answer cannot close
        // it.
        System.setOut(new PrintStream(CloseShieldOutputStream.wrap(out), true, StandardCharsets.UTF_8));
        System.setErr(System.out);
        ObjectInputStream orders = new ObjectInputStream(System.in);
        System.setIn(InputStream.nullInputStream());
        Worker worker = new Worker(new Frames((String) orders.readObject()), out);
        worker.send(READY);
        ExecutorService thread = Executors.newSingleThreadExecutor();
        try {
            while (true) {
                worker.take(orders.readObject(), thread);
            }
        } catch (EOFException parentIsGone) {
            // The parent owns the scratch folder, so there is nothing to tidy.
            Runtime.getRuntime().halt(0);
        }
    }

    /** Any order ends the request before it, after its present check: interrupting Spark could leave it broken. */
    private void take(Object order, ExecutorService thread) {
        superseded.complete(true);
        CompletableFuture<Boolean> stop = new CompletableFuture<>();
        superseded = stop;
        if (order instanceof Request request) {
            thread.execute(() -> {
                Ending ending = check(request, stop);
                send(ENDED, ending.kind(), StringUtils.abbreviate(ending.message(), LONGEST_REPORT));
            });
        } else if (order == Order.REHEARSE) {
            rehearsal = CompletableFuture.runAsync(WarmUp::run, task -> new Thread(task, "rehearsal").start());
        }
    }

    private Ending check(Request request, CompletableFuture<Boolean> stop) {
        LocalChecker checker = new LocalChecker(workspace, check -> {
            if (check.needsSpark()) {
                // A JVM holds one Spark, and the rehearsal may still be using it.
                CompletableFuture.anyOf(rehearsal.handle((done, failed) -> true), stop)
                        .join();
            }
            if (stop.isDone()) {
                throw new CancellationException();
            }
        });
        try {
            return checker.check(request, this::send);
        } catch (RuntimeException | Error e) {
            return diskIsFull()
                    ? new Ending(Ending.Kind.CRASHED, "The scratch folder is full.")
                    : new Ending(Ending.Kind.FAULT, Blame.explain(e));
        }
    }

    private void send(Checked checked) {
        Verdict verdict = checked.verdict();
        if (!verdict.passed() && diskIsFull()) {
            throw new IllegalStateException("The check failed on a full disk");
        }
        String report = StringUtils.abbreviate(verdict.report(), LONGEST_REPORT);
        send(CHECKED, verdict.status(), verdict.work(), report, checked.picture(), checked.millis());
    }

    private static boolean diskIsFull() {
        return FileUtils.getTempDirectory().getUsableSpace() < FULL_DISK;
    }

    private void send(Object... fields) {
        out.writeBytes(frames.write(fields).getBytes(StandardCharsets.US_ASCII));
        out.flush();
    }
}
