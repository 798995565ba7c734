package dev.statekit.workshop.grade;

import dev.statekit.specs.check.Workspace;
import dev.statekit.workshop.command.ChildJvm;
import dev.statekit.workshop.worker.Launcher;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Starts workers under bubblewrap: an empty environment, a loopback of their own, and nothing in view but the JDK, the
 * system's libraries, the kit's jars and a scratch folder of fixed size.
 */
public record Sandbox(Workspace workspace) implements Launcher {
    private static final Path SCRATCH = Path.of("/scratch");
    private static final long SCRATCH_BYTES = 400L << 20;
    private static final String USER_ID = "1000";
    private static final List<String> ISOLATION = List.of(
            "bwrap",
            "--unshare-all",
            "--unshare-user",
            "--cap-drop",
            "ALL",
            "--die-with-parent",
            "--new-session",
            "--clearenv",
            "--uid",
            USER_ID,
            "--gid",
            USER_ID,
            "--hostname",
            "localhost",
            "--proc",
            "/proc",
            "--dev",
            "/dev");

    /** Why this machine cannot sandbox, if it cannot. */
    public static Optional<String> problem() {
        List<String> command = new ArrayList<>(List.of(ISOLATION.get(0), "--ro-bind", "/", "/"));
        command.addAll(ISOLATION.subList(1, ISOLATION.size()));
        command.addAll(List.of("--size", "4096", "--tmpfs", "/tmp", "/bin/sh", "-c", ":"));
        try {
            Process probe =
                    new ProcessBuilder(command).redirectErrorStream(true).start();
            String said = new String(probe.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip();
            return probe.onExit().join().exitValue() == 0
                    ? Optional.empty()
                    : Optional.of("bubblewrap does not run here: " + said);
        } catch (IOException e) {
            return Optional.of("bubblewrap (bwrap) is not installed");
        }
    }

    @Override
    public ProcessBuilder command(Path scratch) throws IOException {
        ProcessBuilder java = Launcher.forGrading(workspace, SCRATCH);
        String classPath = System.getProperty("java.class.path");
        List<String> command = new ArrayList<>(ISOLATION);
        command.addAll(List.of(
                "--size", Long.toString(SCRATCH_BYTES), "--tmpfs", SCRATCH.toString(), "--chdir", SCRATCH.toString()));
        for (Path path : visible(classPath, java.command())) {
            command.addAll(List.of("--ro-bind-try", path.toString(), path.toString()));
        }
        // Hadoop asks who the user is, and Spark where localhost is.
        bindText(command, scratch, "passwd", "learner:x:" + USER_ID + ":" + USER_ID + "::" + SCRATCH + ":/bin/false\n");
        bindText(command, scratch, "hosts", "127.0.0.1 localhost\n");
        command.addAll(List.of("--remount-ro", "/dev", "--remount-ro", "/"));
        command.addAll(List.of("--setenv", "CLASSPATH", classPath, "--setenv", "LC_ALL", "C.UTF-8"));
        command.addAll(java.command());
        ProcessBuilder sandboxed = new ProcessBuilder(command);
        // The first process inside is bubblewrap's own, and its environment can be read from /proc.
        sandboxed.environment().keySet().retainAll(List.of("PATH"));
        return sandboxed;
    }

    private static Set<Path> visible(String classPath, List<String> java) throws IOException {
        TreeSet<Path> paths = new TreeSet<>();
        Stream.of("/usr/lib", "/usr/lib64", "/lib", "/lib64", "/etc/ld.so.cache")
                .map(Path::of)
                .forEach(paths::add);
        Stream.of(classPath.split(File.pathSeparator, -1))
                .filter(entry -> !entry.isEmpty())
                .map(Path::of)
                .forEach(paths::add);
        java.stream().filter(word -> word.startsWith("@")).forEach(file -> paths.add(Path.of(file.substring(1))));
        Path jdk = Path.of(System.getProperty("java.home"));
        paths.add(jdk);
        ChildJvm.archive().ifPresent(paths::add);
        // Debian keeps a JDK's settings under /etc, behind links.
        try (Stream<Path> files = Files.walk(jdk)) {
            for (Path link : files.filter(Files::isSymbolicLink).toList()) {
                Path target = Files.readSymbolicLink(link);
                if (target.isAbsolute()) {
                    paths.add(target);
                }
            }
        }
        return paths;
    }

    private static void bindText(List<String> command, Path scratch, String name, String text) throws IOException {
        command.addAll(List.of(
                "--ro-bind", Files.writeString(scratch.resolve(name), text).toString(), "/etc/" + name));
    }
}
