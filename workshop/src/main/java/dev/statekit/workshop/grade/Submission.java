package dev.statekit.workshop.grade;

import dev.statekit.jobs.cli.BadInput;
import dev.statekit.specs.check.Sources;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;

/** A checkout or a zip of one. Its name is the folder's, or the zip's without the ending. */
record Submission(String name, Path path) {
    private static final long LARGEST_UNPACKED = 1L << 30;
    private static final int DEEPEST = 40;
    private static final int LONGEST_LINK = 4096;

    static Submission of(Path given) {
        Path path = given.toAbsolutePath().normalize();
        if (!Files.isDirectory(path) && !Files.isRegularFile(path)) {
            throw new BadInput("The submission " + given + " is not a folder or a file.");
        }
        String name = String.valueOf(path.getFileName());
        return new Submission(Files.isDirectory(path) ? name : name.replaceFirst("(?i)(?<=.)\\.zip$", ""), path);
    }

    /** Each lesson's sources, by the lesson's folder. */
    Map<String, Sources> answers() throws Refused {
        Harvest harvest = new Harvest();
        try {
            if (Files.isDirectory(path)) {
                walk(path.toRealPath(), path.toRealPath(), 0, harvest);
            } else {
                unzip(harvest);
            }
        } catch (IOException e) {
            throw new Refused("it cannot be read as a folder or a zip (" + e.getMessage() + ").");
        }
        return harvest.answers();
    }

    private static void walk(Path top, Path folder, int depth, Harvest harvest) throws IOException, Refused {
        if (depth > DEEPEST) {
            throw new Refused("its folders are nested more than " + DEEPEST + " deep.");
        }
        try (DirectoryStream<Path> children = Files.newDirectoryStream(folder)) {
            for (Path child : children) {
                String relative = top.relativize(child).toString().replace('\\', '/');
                if (Harvest.isIgnored(child.getFileName().toString())) {
                    continue;
                }
                if (Files.isSymbolicLink(child)
                        && Files.exists(child)
                        && !child.toRealPath().startsWith(top)) {
                    throw new Refused("the link " + relative + " leads out of it.");
                }
                if (Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)) {
                    walk(top, child, depth + 1, harvest);
                } else if (Files.isRegularFile(child)) {
                    harvest.add(relative, () -> Files.newInputStream(child));
                }
            }
        }
    }

    private void unzip(Harvest harvest) throws IOException, Refused {
        try (ZipFile zip =
                ZipFile.builder().setPath(path).setIgnoreLocalFileHeader(true).get()) {
            long unpacked = 0;
            for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
                String name = entry.getName().replace('\\', '/');
                if (Harvest.leaves(name) || List.of(name.split("/", -1)).contains("..")) {
                    throw new Refused("the entry " + name + " leads out of it.");
                }
                unpacked += Math.min(entry.getSize(), LARGEST_UNPACKED + 1);
                if (unpacked > LARGEST_UNPACKED) {
                    throw new Refused("it unpacks to more than " + (LARGEST_UNPACKED >> 30) + " GB.");
                }
                if (entry.isUnixSymlink()) {
                    String target =
                            new String(zip.getInputStream(entry).readNBytes(LONGEST_LINK), StandardCharsets.UTF_8);
                    if (target.startsWith("/") || Harvest.leaves(name + "/../" + target)) {
                        throw new Refused("the link " + name + " leads out of it.");
                    }
                } else {
                    harvest.add(name, () -> zip.getInputStream(entry));
                }
            }
        }
    }
}
