package dev.statekit.workshop.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * What a child JVM tells its parent: lines of Base64 fields, mixed in with whatever the answer prints. Each starts with
 * a secret that the parent chose, so an answer cannot pass by printing one.
 */
record Frames(String secret) {
    private static final int LONGEST_LINE = 8 << 20;

    String write(Object... fields) {
        return Arrays.stream(fields)
                .map(field ->
                        Base64.getEncoder().encodeToString(field.toString().getBytes(UTF_8)))
                .collect(Collectors.joining(" ", "\n" + secret, "\n"));
    }

    /** Reads to the end of the stream, and never holds more than one line of bounded length. */
    void read(InputStream stream, Consumer<List<String>> frames, Consumer<String> printed) throws IOException {
        InputStream in = new BufferedInputStream(stream);
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        boolean heldBlankLine = false;
        for (int next = in.read(); next >= 0 || line.size() > 0; next = in.read()) {
            if (next >= 0 && next != '\n' && line.size() < LONGEST_LINE) {
                line.write(next);
                continue;
            }
            String text = line.toString(UTF_8);
            line.reset();
            if (text.startsWith(secret)) {
                frames.accept(Arrays.stream(text.substring(secret.length()).split(" ", -1))
                        .map(field -> new String(Base64.getDecoder().decode(field), UTF_8))
                        .toList());
            } else {
                // A frame starts with a line break of its own, which is not the answer's.
                if (heldBlankLine) {
                    printed.accept("");
                }
                if (!text.isEmpty()) {
                    printed.accept(text);
                }
            }
            heldBlankLine = text.isEmpty();
        }
    }
}
