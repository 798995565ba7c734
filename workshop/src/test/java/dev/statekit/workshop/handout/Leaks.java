package dev.statekit.workshop.handout;

import static dev.statekit.workshop.KitRun.CHECKOUT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.statekit.specs.check.Lesson;
import dev.statekit.specs.check.Sources;
import dev.statekit.specs.course.Course;
import dev.statekit.workshop.answer.Mistake;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Looks for passages of answers, right and wrong, in a folder. A passage is about three lines, however it is laid out. */
final class Leaks {
    private static final int WORDS = 20;
    private static final Pattern WORD = Pattern.compile("\\w+");
    private static final Pattern NOT_LOGIC = Pattern.compile("(?m)^(import|package) .*$");

    private Leaks() {}

    static void requireNone(Path folder, List<Lesson> secret) throws IOException {
        assertThat(in(folder, secret)).isEmpty();
    }

    static List<String> in(Path folder, List<Lesson> secret) throws IOException {
        Map<String, String> owners = new HashMap<>();
        Sources alternatives =
                Sources.read(CHECKOUT.root().resolve("solutions/src/test/java/dev/statekit/alternatives"), "");
        passages(alternatives).forEach(passage -> owners.put(passage, "a second answer"));
        for (Lesson lesson : Course.lessons()) {
            Sources solution = CHECKOUT.solution(lesson);
            passages(solution).forEach(passage -> owners.put(passage, "solution " + lesson.number()));
            for (Mistake mistake : Mistake.of(CHECKOUT, lesson)) {
                passages(mistake.applyTo(solution)).forEach(passage -> owners.putIfAbsent(passage, mistake.name()));
            }
        }
        for (Lesson lesson : Course.lessons()) {
            passages(CHECKOUT.starter(lesson)).forEach(owners::remove);
            if (!secret.contains(lesson)) {
                passages(CHECKOUT.solution(lesson)).forEach(owners::remove);
            }
        }
        List<String> leaks = new ArrayList<>();
        try (Stream<Path> all = Files.walk(folder)) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                if (!file.startsWith(folder.resolve(".mvn/repository"))) {
                    passages(new String(Files.readAllBytes(file), StandardCharsets.UTF_8))
                            .filter(owners::containsKey)
                            .findFirst()
                            .ifPresent(found -> leaks.add(
                                    folder.relativize(file) + " has, of " + owners.get(found) + ": " + found));
                }
            }
        }
        return leaks;
    }

    private static Stream<String> passages(Sources sources) {
        return sources.files().values().stream().flatMap(Leaks::passages);
    }

    private static Stream<String> passages(String text) {
        List<String> words = WORD.matcher(NOT_LOGIC.matcher(text).replaceAll(""))
                .results()
                .map(MatchResult::group)
                .toList();
        return IntStream.rangeClosed(0, words.size() - WORDS)
                .mapToObj(i -> String.join(" ", words.subList(i, i + WORDS)));
    }
}
