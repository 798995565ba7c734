package dev.statekit.workshop.run;

import dev.statekit.jobs.Jobs;
import dev.statekit.jobs.cli.BadInput;
import dev.statekit.jobs.cli.WholeFile;
import dev.statekit.specs.NotStarted;
import dev.statekit.specs.chains.ChainStep;
import dev.statekit.specs.course.Lesson;
import dev.statekit.specs.course.Sources;
import dev.statekit.specs.kafkapipeline.KafkaPipelineLesson;
import dev.statekit.specs.sequence.Sequencer;
import dev.statekit.workshop.Kit;
import dev.statekit.workshop.KitCommand;
import dev.statekit.workshop.answer.CompileError;
import dev.statekit.workshop.answer.CompiledAnswer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code kit jar}. */
@Command(
        name = "jar",
        description = "Writes the jobs as one jar for spark-submit, with Spark, Delta and Kafka left out.")
public final class JarCommand extends KitCommand {
    private static final Map<String, Class<?>> SERVICES =
            Map.of("08", ChainStep.class, "11", Sequencer.class, "13", KafkaPipelineLesson.class);
    /** A class file spells out the name of every class that it uses. These are the ones that a cluster lacks. */
    private static final Pattern OURS = Pattern.compile("(?:dev/statekit|picocli)/[\\w/$]+");

    @Option(names = "--out", required = true, paramLabel = "FILE", description = "The jar to write.")
    Path output = Path.of("");

    @Option(names = "--mine", description = "Packs your answers instead of the reference answers.")
    boolean mine;

    @Override
    public Integer call() throws IOException {
        if (!output.toString().endsWith(".jar") || Files.isDirectory(output)) {
            throw new BadInput("--out " + output + " must name a file that ends in .jar.");
        }
        Map<String, byte[]> entries = new TreeMap<>();
        Sources[] sources = SERVICES.keySet().stream()
                .map(number -> JobCommand.sources(workspace(), lesson(number), mine))
                .toArray(Sources[]::new);
        try (CompiledAnswer answers = CompiledAnswer.of(sources)) {
            addWithAllItUses(Jobs.class.getName(), answers.loader(), entries);
            for (Map.Entry<String, Class<?>> service : SERVICES.entrySet()) {
                Lesson lesson = lesson(service.getKey());
                addWithAllItUses(lesson.answerClass(), answers.loader(), entries);
                entries.put(
                        "META-INF/services/" + service.getValue().getName(),
                        lesson.answerClass().getBytes(StandardCharsets.UTF_8));
            }
        } catch (CompileError e) {
            throw new BadInput("The answer does not compile:\n" + e.getMessage(), e);
        }
        if (entries.containsKey(fileOf(NotStarted.class.getName()))) {
            err().println("An answer still throws NotStarted. The jobs need lessons 08, 11 and 13.");
        }
        Files.createDirectories(output.toAbsolutePath().getParent());
        WholeFile.write(output, jar(entries));
        out().printf(
                        Locale.ROOT,
                        "Wrote %s: %,d kB. docs/cluster.md says how to submit it.%n",
                        output,
                        Files.size(output) / 1000);
        return Kit.DONE;
    }

    private static String fileOf(String className) {
        return className.replace('.', '/') + ".class";
    }

    private static void addWithAllItUses(String className, ClassLoader loader, Map<String, byte[]> entries)
            throws IOException {
        String file = fileOf(className);
        byte[] bytes;
        try (InputStream in = entries.containsKey(file) ? null : loader.getResourceAsStream(file)) {
            if (in == null) {
                return;
            }
            bytes = in.readAllBytes();
        }
        entries.put(file, bytes);
        Matcher used = OURS.matcher(new String(bytes, StandardCharsets.ISO_8859_1));
        while (used.find()) {
            addWithAllItUses(used.group(), loader, entries);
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
