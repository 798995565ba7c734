package dev.statekit.workshop.grade;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.statekit.jobs.cli.BadInput;
import dev.statekit.local.WholeFile;
import dev.statekit.specs.check.Lesson;
import dev.statekit.specs.check.Sources;
import dev.statekit.workshop.report.Grade;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * The class's seed, and every grade given so far. A grade is filed under all that decides it, so a run that was
 * interrupted or is repeated grades only what is new.
 */
final class GradeBook {
    static final String SEED = "seed.txt";
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Path grades;
    private final long seed;
    private final String conditions;

    /** Takes the given seed, or else the recorded one, or else draws one. */
    GradeBook(Path folder, @Nullable Long givenSeed, String settings) throws IOException {
        grades = Files.createDirectories(folder.resolve(".grades"));
        Path record = folder.resolve(SEED);
        seed = givenSeed != null
                ? givenSeed
                : Files.exists(record) ? read(record) : new SecureRandom().nextLong(Long.MAX_VALUE);
        WholeFile.write(record, seed + "\n");
        conditions = seed + " " + settings + " " + kitFingerprint();
    }

    long seed() {
        return seed;
    }

    Optional<Grade> find(String submission, Lesson lesson, Sources answer) throws IOException {
        Path file = file(submission, lesson, answer);
        try {
            return Files.exists(file) ? Optional.of(JSON.readValue(file.toFile(), Grade.class)) : Optional.empty();
        } catch (JacksonException damaged) {
            return Optional.empty();
        }
    }

    void keep(String submission, Lesson lesson, Sources answer, Grade grade) throws IOException {
        if (grade.hasScore()) {
            WholeFile.write(file(submission, lesson, answer), JSON.writeValueAsString(grade));
        }
    }

    /** The name is part of the key, so that one submission cannot leave a grade for another. */
    private Path file(String submission, Lesson lesson, Sources answer) {
        return grades.resolve(DigestUtils.sha256Hex(String.join(
                        "\0",
                        conditions,
                        submission,
                        lesson.folder(),
                        answer.files().toString()))
                + ".json");
    }

    private static long read(Path record) throws IOException {
        try {
            return Long.parseLong(Files.readString(record).strip());
        } catch (NumberFormatException e) {
            throw new BadInput(record + " does not hold a seed. Mend it, or give --seed.", e);
        }
    }

    /** A library's name holds its version. The kit's own code is read, as it changes under one name. */
    private static String kitFingerprint() throws IOException {
        MessageDigest digest = DigestUtils.getSha256Digest();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            Path path = Path.of(entry);
            digest.update(String.valueOf(path.getFileName()).getBytes(StandardCharsets.UTF_8));
            if (path.getParent() != null && path.getParent().endsWith("target") && Files.exists(path)) {
                try (Stream<Path> files = Files.walk(path)) {
                    for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                        digest.update(Files.readAllBytes(file));
                    }
                }
            }
        }
        return HexFormat.of().formatHex(digest.digest());
    }
}
