package dev.statekit.workshop.answer;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Classes that compile, but that no answer needs and a cheat might. */
final class Refusals {
    private static final Pattern RESERVED = Pattern.compile(
            "(dev\\.statekit\\.(?!lessons\\.)|org\\.apache\\.|io\\.delta\\.|scala\\.|net\\.jqwik\\.|org\\.junit\\.).*");
    private static final Pattern PROCESSOR = Pattern.compile("javax/annotation/processing/(Abstract)?Processor");

    private Refusals() {}

    static Optional<String> of(Path classes) throws IOException {
        try (Stream<Path> all = Files.walk(classes)) {
            for (Path file : all.filter(Files::isRegularFile).sorted().toList()) {
                String name = classes.relativize(file)
                        .toString()
                        .replaceAll("[/\\\\]", ".")
                        .replaceFirst("\\.class$", "");
                if (RESERVED.matcher(name).matches()) {
                    return Optional.of(name + " is refused: it is in a package of the kit or of one of its libraries.");
                }
                if (PROCESSOR
                        .matcher(Files.readString(file, StandardCharsets.ISO_8859_1))
                        .find()) {
                    return Optional.of(name + " is refused: an answer may not hold an annotation processor.");
                }
            }
        }
        return Optional.empty();
    }
}
