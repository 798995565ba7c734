package dev.statekit.workshop.answer;

import dev.statekit.specs.check.Sources;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.xbean.asm9.ClassReader;

/** What no answer needs, and a cheat might. */
final class Refusals {
    private static final Pattern RESERVED = Pattern.compile(
            "(dev\\.statekit\\.(?!lessons\\.)|org\\.apache\\.|io\\.delta\\.|scala\\.|net\\.jqwik\\.|org\\.junit\\.).*");
    private static final Pattern PROCESSOR = Pattern.compile("javax/annotation/processing/(Abstract)?Processor");

    private static final Pattern KITS_PACKAGE = Pattern.compile("dev\\.statekit(\\.[a-z]\\w*)+");
    private static final Pattern TYPE = Pattern.compile("\\b[A-Z]\\w+");

    /** A method that finds or defines a class by name. Plain {@code Class.forName} asks only the answer's loader. */
    private static final Pattern BY_NAME = Pattern.compile(
            "(forName(?!\\(Ljava/lang/String;\\))|\\w*[cC]lass\\w*)\\(.*Ljava/lang/String;.*\\)Ljava/lang/Class;");

    /** The tags of a class file's references to methods. */
    private static final List<Integer> METHODS = List.of(10, 11);

    private Refusals() {}

    /** The compiler calls a hidden class missing, which would puzzle a learner who has its source on screen. */
    static String explain(String errors, Sources... answers) {
        return Stream.of(answers)
                .flatMap(answer ->
                        KITS_PACKAGE.matcher(answer.files().toString()).results())
                .flatMap(place -> TYPE.matcher(errors).results().map(type -> place.group() + "." + type.group()))
                .distinct()
                .filter(name -> AnswerLoader.hides(AnswerLoader.fileOf(name)))
                .findFirst()
                .map(name -> name + " is part of the kit that judges answers, so an answer cannot use it.\n"
                        + "An answer may use its lesson's interface and types, Spark, Delta, Kafka's client and their libraries.\n\n"
                        + errors)
                .orElse(errors);
    }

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
                if (loadsByName(new ClassReader(Files.readAllBytes(file)))) {
                    return Optional.of(
                            name + " is refused: an answer may not ask another class loader for a class by name.");
                }
            }
        }
        return Optional.empty();
    }

    private static boolean loadsByName(ClassReader file) {
        char[] buffer = new char[file.getMaxStringLength()];
        return IntStream.range(1, file.getItemCount())
                .map(file::getItem)
                .filter(constant -> constant > 0 && METHODS.contains(file.readByte(constant - 1)))
                .map(method -> file.getItem(file.readUnsignedShort(method + 2)))
                .mapToObj(signature -> file.readUTF8(signature, buffer) + file.readUTF8(signature + 2, buffer))
                .anyMatch(BY_NAME.asMatchPredicate());
    }
}
