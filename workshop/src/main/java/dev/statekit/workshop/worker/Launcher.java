package dev.statekit.workshop.worker;

import dev.statekit.specs.check.Workspace;
import dev.statekit.workshop.command.ChildJvm;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** How a worker's JVM is started. */
public interface Launcher {

    /** The scratch folder is new and empty, and is deleted when the worker ends. */
    ProcessBuilder command(Path scratch) throws IOException;

    /** A worker that can see all that the user can. */
    static Launcher plain(Workspace workspace, Path log) {
        return scratch -> java(workspace, scratch, log).directory(scratch.toFile());
    }

    /** The grader runs several workers at once, so each starts with a smaller heap. */
    static ProcessBuilder forGrading(Workspace workspace, Path scratch) {
        return java(workspace, scratch, scratch.resolve("spark.log"), "-Xms256m", "-Xmn128m")
                .directory(scratch.toFile());
    }

    private static ProcessBuilder java(Workspace workspace, Path temporary, Path log, String... heap) {
        List<String> flags = new ArrayList<>(ChildJvm.quickStart(workspace));
        flags.addAll(List.of(
                "-XX:+ExitOnOutOfMemoryError",
                "-XX:MaxMetaspaceSize=400m",
                "-XX:MaxDirectMemorySize=256m",
                "-Djava.io.tmpdir=" + temporary,
                "-Dstatekit.log=" + log));
        flags.addAll(List.of(heap));
        return ChildJvm.of(workspace, flags, Worker.class);
    }
}
