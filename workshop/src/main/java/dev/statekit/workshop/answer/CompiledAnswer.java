package dev.statekit.workshop.answer;

import dev.statekit.specs.check.Sources;
import java.io.IOException;
import java.io.StringWriter;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import org.apache.commons.compress.archivers.ArchiveStreamFactory;
import org.apache.commons.compress.archivers.examples.Archiver;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.stream.Streams;
import org.jspecify.annotations.Nullable;

/** Answers compiled against the lesson API and its libraries, in a class loader of their own. Closing deletes the classes. */
public final class CompiledAnswer implements AutoCloseable {
    private static final List<String> OPTIONS =
            List.of("-g", "-proc:none", "-implicit:none", "-nowarn", "--release", "17");

    /** The jars on the kit's class path that neither Spark, Delta nor Kafka's connector brings. */
    private static final Pattern NOT_FOR_ANSWERS = Pattern.compile(
            "statekit|kit\\.|start\\.|surefire|jqwik|junit|opentest4j|apiguardian|picocli|fastcsv|kafka(?!-clients)|pcollections"
                    + "|hash4j|caffeine|commons-(validator|beanutils|digester|collections-3)|HdrHistogram|argparse4j"
                    + "|jopt|jose4j|metrics-core-2|scala-logging|re2j");

    /** Kept, since opening two hundred jars is most of what a small compilation costs. */
    private static @Nullable StandardJavaFileManager files;

    private final Path folder;
    private final AnswerLoader own;
    private final ClassLoader loader;

    private CompiledAnswer(Path folder) throws IOException {
        this.folder = folder;
        own = new AnswerLoader(Files.createDirectory(classes()));
        loader = own.withKit();
    }

    /** Takes the answers of one or more lessons. */
    public static CompiledAnswer of(Sources... answers) throws CompileError, IOException {
        List<JavaFileObject> units = new ArrayList<>();
        for (Sources answer : answers) {
            answer.files().forEach((name, text) -> units.add(new Text(name, text)));
        }
        if (units.isEmpty()) {
            throw new CompileError("The lesson has no Java file. `kit reset` brings the starter back.");
        }
        CompiledAnswer compiled = new CompiledAnswer(Files.createTempDirectory("statekit-answer"));
        StringWriter messages = new StringWriter();
        Optional<String> refusal = compile(units, compiled.classes(), messages)
                ? Refusals.of(compiled.classes())
                : Optional.of(Refusals.explain(messages.toString().strip(), answers));
        if (refusal.isPresent()) {
            compiled.close();
            throw new CompileError(refusal.get());
        }
        return compiled;
    }

    private static synchronized boolean compile(List<JavaFileObject> units, Path classes, StringWriter messages)
            throws IOException {
        JavaCompiler compiler =
                Objects.requireNonNull(ToolProvider.getSystemJavaCompiler(), "Statekit needs a JDK, not a JRE.");
        if (files == null) {
            files = compiler.getStandardFileManager(null, Locale.ENGLISH, StandardCharsets.UTF_8);
            files.setLocationFromPaths(
                    StandardLocation.CLASS_PATH,
                    Streams.of(files.getLocationAsPaths(StandardLocation.CLASS_PATH))
                            .filter(CompiledAnswer::isForAnswers)
                            .toList());
        }
        files.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(classes));
        try {
            return compiler.getTask(messages, files, null, OPTIONS, null, units).call();
        } catch (IllegalStateException e) {
            if (e.getCause() instanceof StackOverflowError) {
                messages.write("The code is nested too deeply for the compiler.");
                return false;
            }
            throw e;
        }
    }

    private static boolean isForAnswers(Path entry) {
        String name = String.valueOf(entry.getFileName());
        return name.startsWith("statekit-lesson-api")
                || entry.endsWith("lesson-api/target/classes")
                || (name.endsWith(".jar") && !NOT_FOR_ANSWERS.matcher(name).lookingAt());
    }

    /** For the context class loader, under which Spark starts. The answer's classes themselves see less. */
    public ClassLoader loader() {
        return loader;
    }

    public Path classes() {
        return folder.resolve("classes");
    }

    /** The classes as a jar, for executors in other JVMs. */
    public Path jar() throws IOException {
        Path jar = folder.resolve("answer.jar");
        new Archiver().create(ArchiveStreamFactory.JAR, jar, classes());
        return jar;
    }

    @Override
    public void close() throws IOException {
        own.close();
        FileUtils.deleteQuietly(folder.toFile());
    }

    private static final class Text extends SimpleJavaFileObject {
        private final String name;
        private final String text;

        Text(String name, String text) {
            super(URI.create("answer:/").resolve(Path.of(name).toUri().getRawPath()), Kind.SOURCE);
            this.name = name.substring(name.lastIndexOf('/') + 1);
            // Some editors start a file with a byte-order mark, which javac rejects.
            this.text = text.startsWith("\uFEFF") ? text.substring(1) : text;
        }

        @Override
        public String getName() {
            return name;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text;
        }
    }
}
