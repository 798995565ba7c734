package dev.statekit.jobs.launch;

import dev.statekit.jobs.cli.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Keeps an output away from tables and checkpoints, where a stray file overwrites or hides stored data. */
public final class Guard {
    private static final int MOST_LINKS = 40;

    /** What a folder is, by something in it. */
    private static final Map<String, String> SIGNS = Map.of(
            "_delta_log", "table",
            "_statekit", "table",
            "statekit.properties", "checkpoint",
            "word-count.json", "checkpoint",
            "receivedBlockMetadata", "checkpoint");

    private Guard() {}

    /**
     * Refuses a path that is, or is inside, any job's table or checkpoint, or one of this run's own paths. None of them
     * need exist yet. Changes nothing.
     */
    public static void requireOutside(String option, Path path, Path... own) throws IOException {
        Path real = real(path.toAbsolutePath(), 0);
        for (Path other : own) {
            Path taken = real(other.toAbsolutePath(), 0);
            if (real.startsWith(taken) || (taken.startsWith(real) && !Files.isDirectory(real))) {
                throw new BadInput(
                        option + " " + path + " overlaps " + other + ", which this run uses. Name a place outside it.");
            }
        }
        for (Path folder = real; folder != null; folder = folder.getParent()) {
            Optional<String> kind = kindOf(folder);
            if (kind.isPresent()) {
                throw new BadInput(option + " " + path + " is inside the " + kind.get() + " " + folder
                        + ", and could damage it. Name a place outside it.");
            }
        }
    }

    private static Optional<String> kindOf(Path folder) {
        if (Stream.of("offsets", "commits", "metadata").allMatch(name -> Files.exists(folder.resolve(name)))) {
            return Optional.of("checkpoint");
        }
        return SIGNS.keySet().stream()
                .filter(name -> Files.exists(folder.resolve(name)))
                .map(SIGNS::get)
                .findFirst();
    }

    /** Like {@code toRealPath}, but also for a path, or a link's target, that does not exist yet. */
    private static Path real(Path path, int links) throws IOException {
        if (Files.exists(path) || path.getParent() == null) {
            return path.toRealPath();
        }
        Path here = real(path.getParent(), links).resolve(path.getFileName()).normalize();
        if (!Files.isSymbolicLink(here)) {
            return here;
        }
        if (links == MOST_LINKS) {
            throw new BadInput(path + " is a link that leads in a circle.");
        }
        return real(here.resolveSibling(Files.readSymbolicLink(here)), links + 1);
    }
}
