package dev.statekit.workshop.grade;

import dev.statekit.specs.check.Lesson;
import dev.statekit.specs.check.Sources;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.function.IOSupplier;

/** Picks the lessons' own sources out of a submission's files, within limits. Nothing else is read, and nothing is unpacked. */
final class Harvest {
    private static final int MOST_FILES = 100_000;
    private static final int MOST_SOURCES = 1000;
    private static final int LARGEST_SOURCE = 1 << 20;
    private static final int MOST_SOURCE_BYTES = 8 << 20;
    private static final Pattern SOURCE = Pattern.compile("(|.*?/)exercises/([^/]+)/" + Lesson.SOURCES + "/(.+)");

    /** By the folder that holds {@code exercises/}, then by lesson. */
    private final Map<String, Map<String, SortedMap<String, String>>> copies = new HashMap<>();

    private int files;
    private int sources;
    private int bytes;

    /** Editors, git, the kit and macOS keep copies of sources in such folders. */
    static boolean isIgnored(String name) {
        return name.startsWith(".") || name.equals("__MACOSX");
    }

    /** Whether a path with forward slashes, taken from the submission's top, ever gets out of it. */
    static boolean leaves(String path) {
        Deque<String> depth = new ArrayDeque<>();
        for (String part : path.split("/", -1)) {
            if (part.equals("..") && depth.poll() == null) {
                return true;
            }
            if (!List.of("", ".", "..").contains(part)) {
                depth.push(part);
            }
        }
        return path.startsWith("/") || path.matches("[A-Za-z]:.*");
    }

    void add(String path, IOSupplier<InputStream> content) throws Refused, IOException {
        if (++files > MOST_FILES) {
            throw new Refused("it holds more than " + MOST_FILES + " files.");
        }
        Matcher source = SOURCE.matcher(path.replaceFirst("^(\\./)+", ""));
        if (!source.matches()
                || !Sources.isJava(path.substring(path.lastIndexOf('/') + 1))
                || Arrays.stream(source.group().split("/", -1)).anyMatch(Harvest::isIgnored)) {
            return;
        }
        byte[] text;
        try (InputStream in = content.get()) {
            text = in.readNBytes(LARGEST_SOURCE + 1);
        }
        bytes += text.length;
        if (text.length > LARGEST_SOURCE) {
            throw new Refused(path + " is larger than " + (LARGEST_SOURCE >> 20) + " MB.");
        }
        if (++sources > MOST_SOURCES || bytes > MOST_SOURCE_BYTES) {
            throw new Refused(
                    "its sources are more than " + MOST_SOURCES + " files or " + (MOST_SOURCE_BYTES >> 20) + " MB.");
        }
        copies.computeIfAbsent(source.group(1), unused -> new HashMap<>())
                .computeIfAbsent(source.group(2), unused -> new TreeMap<>())
                .put(source.group(3), new String(text, StandardCharsets.UTF_8));
    }

    /** Each lesson's sources by its folder, from the outermost copy of the course. */
    Map<String, Sources> answers() throws Refused {
        long top = copies.keySet().stream()
                .mapToLong(Harvest::depth)
                .min()
                .orElseThrow(
                        () -> new Refused("it holds no Java file below exercises/NN-name/" + Lesson.SOURCES + "."));
        List<String> outermost = copies.keySet().stream()
                .filter(each -> depth(each) == top)
                .sorted()
                .toList();
        if (outermost.size() > 1) {
            throw new Refused(
                    "it holds several copies of the course, in " + outermost.get(0) + " and " + outermost.get(1) + ".");
        }
        Map<String, Sources> answers = new HashMap<>();
        copies.getOrDefault(outermost.get(0), Map.of())
                .forEach((lesson, texts) -> answers.put(lesson, new Sources(texts)));
        return answers;
    }

    private static long depth(String folder) {
        return folder.chars().filter(c -> c == '/').count();
    }
}
