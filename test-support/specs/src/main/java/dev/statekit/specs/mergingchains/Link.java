package dev.statekit.specs.mergingchains;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** An event about a key, which may link it to another. It prints as {@code a@1} or {@code a-b@1}. */
record Link(String key, @Nullable String linked, int tick) {
    static Link parse(String text) {
        String[] parts = text.split("[-@]", -1);
        return new Link(parts[0], parts.length > 2 ? parts[1] : null, Integer.parseInt(parts[parts.length - 1]));
    }

    /** In quotes, if it could be misread. */
    static String show(String key) {
        return key.matches("\\w{1,20}")
                ? key
                : '"' + StringUtils.abbreviateMiddle(key, "..", 20).replace("\n", "\\n") + '"';
    }

    List<String> keys() {
        return linked == null ? List.of(key) : List.of(key, linked);
    }

    Link renamed(UnaryOperator<String> name) {
        return new Link(name.apply(key), linked == null ? null : name.apply(linked), tick);
    }

    @Override
    public String toString() {
        return keys().stream().map(Link::show).collect(Collectors.joining("-")) + "@" + tick;
    }
}
