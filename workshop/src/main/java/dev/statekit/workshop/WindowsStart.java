package dev.statekit.workshop;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/**
 * The two things that {@code kit.cmd} cannot do in its own language: compare the dates of files, and hold a class path of
 * 30,000 characters. It runs with only {@code kit.jar} on its class path.
 */
public final class WindowsStart {
    private static final String START_JAR = "workshop/target/start.jar";
    private static final String KIT_JAR = "workshop/target/kit.jar";

    private WindowsStart() {}

    /** Takes {@code link} or {@code ready}, then the course's folder. */
    public static void main(String[] arguments) throws IOException {
        Path root = Path.of(arguments[1]).toAbsolutePath().normalize();
        if (arguments[0].equals("link")) {
            link(root);
        } else if (ToolProvider.getSystemJavaCompiler() == null
                || Runtime.version().feature() > 25
                || !isFresh(root)) {
            System.exit(1);
        }
    }

    /** Writes a jar that holds nothing but the class path. */
    static void link(Path root) throws IOException {
        String libraries =
                Files.readString(root.resolve("workshop/target/classpath.txt")).strip();
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes()
                .put(
                        Attributes.Name.CLASS_PATH,
                        Stream.concat(Stream.of(KIT_JAR), Stream.of(libraries.split(File.pathSeparator, -1)))
                                .map(jar -> root.resolve(jar).toUri().toASCIIString())
                                .collect(Collectors.joining(" ")));
        new JarOutputStream(Files.newOutputStream(root.resolve(START_JAR)), manifest).close();
    }

    /** Whether that jar was written in this folder, and after the last change to the kit's sources. */
    static boolean isFresh(Path root) throws IOException {
        Path start = root.resolve(START_JAR);
        if (!Files.exists(start)) {
            return false;
        }
        try (JarFile jar = new JarFile(start.toFile())) {
            String classPath = jar.getManifest().getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
            if (!classPath.startsWith(root.resolve(KIT_JAR).toUri().toASCIIString())) {
                return false;
            }
        }
        FileTime built = Files.getLastModifiedTime(start);
        List<Path> modules = new ArrayList<>(List.of(root, root.resolve("jobs"), root.resolve("workshop")));
        try (Stream<Path> support = Files.list(root.resolve("test-support"))) {
            support.forEach(modules::add);
        }
        for (Path module : modules) {
            if (hasChanged(module.resolve("pom.xml"), built) || hasChanged(module.resolve("src/main"), built)) {
                return false;
            }
        }
        return true;
    }

    private static boolean hasChanged(Path part, FileTime since) throws IOException {
        try (Stream<Path> newer = Files.exists(part)
                ? Files.find(
                        part,
                        Integer.MAX_VALUE,
                        (file, about) -> about.lastModifiedTime().compareTo(since) > 0)
                : Stream.empty()) {
            return newer.findAny().isPresent();
        }
    }
}
