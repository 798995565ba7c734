package dev.statekit.workshop.command;

import dev.statekit.specs.check.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Commands that start another JVM on the kit's class path, with the flags that Spark needs. */
public final class ChildJvm {
    private static final String ARCHIVE = "statekit.archive";

    private ChildJvm() {}

    /** The class-data archive that the kit script made for this class path. */
    public static Optional<Path> archive() {
        return Optional.ofNullable(System.getProperty(ARCHIVE)).map(Path::of);
    }

    public static ProcessBuilder of(Workspace workspace, List<String> flags, Class<?> main, String... arguments) {
        return of(workspace, flags, main.getName(), arguments);
    }

    public static ProcessBuilder of(Workspace workspace, List<String> flags, String main, String... arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.add("@" + workspace.root().resolve(".mvn/spark.args"));
        command.add("-Dstatekit.root=" + workspace.root());
        archive()
                .ifPresent(file -> command.addAll(
                        List.of("-XX:SharedArchiveFile=" + file, "-Xlog:cds*=off", "-D" + ARCHIVE + "=" + file)));
        command.addAll(flags);
        command.add(main);
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command);
        // Too long for a Windows command line.
        builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        return builder;
    }

    /** The flags for a short run of checks. */
    public static List<String> quickStart(Workspace workspace) {
        return List.of("@" + workspace.root().resolve(".mvn/checks.args"));
    }
}
