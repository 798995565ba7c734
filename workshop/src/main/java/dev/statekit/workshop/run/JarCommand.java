package dev.statekit.workshop.run;

import de.siegmar.fastcsv.reader.CsvReader;
import dev.statekit.jobs.Jobs;
import dev.statekit.jobs.cli.BadInput;
import dev.statekit.jobs.launch.Guard;
import dev.statekit.local.Settings;
import dev.statekit.local.WholeFile;
import dev.statekit.specs.NotStarted;
import dev.statekit.workshop.answer.CompiledAnswer;
import dev.statekit.workshop.command.KitCommand;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code kit jar}. */
@Command(
        name = "jar",
        description = "Writes the jobs as one jar for spark-submit, with Spark, Delta and Kafka left out.")
public final class JarCommand extends KitCommand {
    @Option(names = "--out", required = true, paramLabel = "FILE", description = "The jar to write.")
    Path output = Path.of("");

    @Option(names = "--mine", description = "Packs your answers instead of the reference answers.")
    boolean mine;

    @Override
    public Integer call() throws IOException, URISyntaxException {
        if (!output.toString().endsWith(".jar") || Files.isDirectory(output)) {
            throw new BadInput("--out " + output + " must name a file that ends in .jar.");
        }
        Guard.requireOutside("--out", output);
        Map<String, byte[]> entries = new TreeMap<>();
        try (CompiledAnswer answers = JobAnswers.compile(workspace(), JobAnswers.LESSONS.keySet(), mine)) {
            addAll(answers.classes(), entries);
        }
        String notStarted = NotStarted.class.getName().replace('.', '/');
        entries.forEach((name, bytes) -> {
            if (new String(bytes, StandardCharsets.ISO_8859_1).contains(notStarted)) {
                err().println(name + " still throws NotStarted, so the jobs that need it will not run.");
            }
        });
        // One class from each module or library that a cluster lacks.
        for (Class<?> member :
                List.of(Jobs.class, NotStarted.class, Settings.class, CommandLine.class, CsvReader.class)) {
            Path source = Path.of(
                    member.getProtectionDomain().getCodeSource().getLocation().toURI());
            try (FileSystem jar = Files.isDirectory(source) ? null : FileSystems.newFileSystem(source)) {
                addAll(jar == null ? source : jar.getPath("/"), entries);
            }
        }
        Files.createDirectories(output.toAbsolutePath().getParent());
        WholeFile.write(output, jar(entries));
        out().printf(
                        Locale.ROOT,
                        "Wrote %s: %,d kB. docs/cluster.md says how to submit it.%n",
                        output,
                        Files.size(output) / 1000);
        return CommandLine.ExitCode.OK;
    }

    private static void addAll(Path root, Map<String, byte[]> entries) throws IOException {
        try (Stream<Path> all = Files.walk(root)) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                String name = root.relativize(file).toString().replace('\\', '/');
                if (!name.matches("META-INF/(MANIFEST\\.MF|maven/.*)|(.*/)?module-info\\.class")) {
                    entries.put(name, Files.readAllBytes(file));
                }
            }
        }
    }

    private static byte[] jar(Map<String, byte[]> entries) throws IOException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, Jobs.class.getName());
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JarOutputStream jar = new JarOutputStream(bytes, manifest)) {
            for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                jar.putNextEntry(new JarEntry(entry.getKey()));
                jar.write(entry.getValue());
            }
        }
        return bytes.toByteArray();
    }
}
