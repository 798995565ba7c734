package dev.statekit.workshop.grade;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.statekit.jobs.cli.BadInput;
import dev.statekit.workshop.command.KitCommand;
import dev.statekit.workshop.handout.LearnersCopy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.zip.UnixStat;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code kit bundle}. */
@Command(name = "bundle", description = "Writes an autograder for Gradescope or Classroom 50. It holds no solutions.")
public final class BundleCommand extends KitCommand {
    private static final List<String> SCRIPTS = List.of("setup.sh", "run_autograder", "kit");

    @Parameters(paramLabel = "PLATFORM", description = "gradescope or classroom50.")
    String platform = "";

    @Option(
            names = "--out",
            required = true,
            paramLabel = "PATH",
            description = "A new zip for Gradescope, a new folder for Classroom 50.")
    Path target = Path.of("");

    @Option(names = "--only", split = ",", paramLabel = "NN", description = "The lessons to grade; by default all.")
    List<String> only = new ArrayList<>();

    @Option(names = "--seed", paramLabel = "N", description = "The class's seed; by default a new one.")
    long seed = new SecureRandom().nextLong(Long.MAX_VALUE);

    @Override
    public Integer call() throws IOException {
        if (!List.of("gradescope", "classroom50").contains(platform)) {
            throw new BadInput("There is no platform " + platform + ". Give gradescope or classroom50.");
        }
        Path parent = target.toAbsolutePath().getParent();
        if (Files.exists(target) || parent == null || !Files.isDirectory(parent)) {
            throw new BadInput("--out " + target + " must be a new name in a folder that exists.");
        }
        List<String> numbers = only.stream().map(name -> lesson(name).number()).toList();
        String options = "--seed " + seed + (numbers.isEmpty() ? "" : " --only " + String.join(",", numbers));
        // Beside the target, so that the bundle appears whole or not at all.
        Path work = Files.createTempDirectory(parent, ".kit-bundle");
        try {
            Path content = work.resolve("content");
            Path bundle = work.resolve("bundle");
            LearnersCopy.write(workspace(), content.resolve("statekit"), List.of());
            if (platform.equals("gradescope")) {
                script(content, "setup.sh", options);
                script(content, "run_autograder", options);
                zip(content, bundle);
            } else {
                script(Files.createDirectory(bundle), "autograder.py", options);
                zip(content, bundle.resolve("statekit.zip"));
            }
            Files.move(bundle, target);
        } finally {
            FileUtils.deleteQuietly(work.toFile());
        }
        out().println("Wrote " + target + ". It grades with " + options + ".");
        return DONE;
    }

    private static void script(Path folder, String name, String options) throws IOException {
        String text = IOUtils.resourceToString("/dev/statekit/workshop/grade/" + name, UTF_8);
        Files.writeString(folder.resolve(name), text.replace("GRADE_OPTIONS", options));
    }

    private static void zip(Path folder, Path file) throws IOException {
        try (ZipArchiveOutputStream zip = new ZipArchiveOutputStream(file);
                Stream<Path> all = Files.walk(folder)) {
            for (Path each : all.filter(Files::isRegularFile).sorted().toList()) {
                ZipArchiveEntry entry =
                        new ZipArchiveEntry(folder.relativize(each).toString().replace('\\', '/'));
                entry.setUnixMode(UnixStat.FILE_FLAG
                        | (SCRIPTS.contains(each.getFileName().toString()) ? 0755 : 0644));
                zip.putArchiveEntry(entry);
                Files.copy(each, zip);
                zip.closeArchiveEntry();
            }
        }
    }
}
