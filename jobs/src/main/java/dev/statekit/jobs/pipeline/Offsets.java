package dev.statekit.jobs.pipeline;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.statekit.jobs.stream.Folder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where a batch ends in each partition, as Spark's checkpoint notes it: a line {@code {"topic":{"0":12,"1":7}}} for each
 * time that the query reads the topic. Batch -1 ends where the first one starts.
 */
record Offsets(Folder checkpoint, String topic, long batch) {
    private static final ObjectMapper JSON = new ObjectMapper();

    /** The newest batch in one of Spark's two logs: "offsets" has the planned ones, and "commits" the finished. */
    static Offsets newestIn(String log, Folder checkpoint, String topic) throws IOException {
        return new Offsets(
                checkpoint, topic, checkpoint.child(log).numbers().max().orElse(-1));
    }

    /** Of two readings of the topic, the one that is further behind. */
    Map<Integer, Long> read() throws IOException {
        Map<Integer, Long> offsets = new TreeMap<>();
        for (Folder folder : folders()) {
            Matcher line = lines(folder);
            while (line.find()) {
                parse(line).forEach((partition, offset) -> offsets.merge(partition, offset, Math::min));
            }
        }
        return offsets;
    }

    /** Moves each offset up to its partition's floor. */
    void raiseTo(Map<Integer, Long> floors) throws IOException {
        for (Folder folder : folders()) {
            Matcher line = lines(folder);
            StringBuilder text = new StringBuilder();
            while (line.find()) {
                Map<Integer, Long> offsets = parse(line);
                floors.forEach((partition, floor) -> offsets.merge(partition, floor, Math::max));
                line.appendReplacement(text, "$1" + JSON.writeValueAsString(offsets));
            }
            folder.write(name(), line.appendTail(text).toString());
        }
    }

    private List<Folder> folders() throws IOException {
        if (batch >= 0) {
            return List.of(checkpoint.child("offsets"));
        }
        List<Folder> sources = new ArrayList<>();
        for (String source : checkpoint.child("sources").names()) {
            if (checkpoint.has("sources/" + source + "/0")) {
                sources.add(checkpoint.child("sources/" + source));
            }
        }
        return sources;
    }

    private String name() {
        return Long.toString(Math.max(0, batch));
    }

    private Matcher lines(Folder folder) throws IOException {
        return Pattern.compile("(\\{\"" + Pattern.quote(topic) + "\":)(\\{[^{}]*})")
                .matcher(folder.read(name()));
    }

    private static Map<Integer, Long> parse(Matcher line) throws IOException {
        return JSON.readValue(line.group(2), new TypeReference<TreeMap<Integer, Long>>() {});
    }
}
