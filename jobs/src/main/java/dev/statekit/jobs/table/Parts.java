package dev.statekit.jobs.table;

import dev.statekit.jobs.cli.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The data files of a local input. */
public final class Parts {
    private static final Pattern DIGITS = Pattern.compile("\\d+");

    /** By name, with part-2 before part-10. */
    static final Comparator<Object> IN_ORDER = Comparator.comparing(path ->
                    DIGITS.matcher(path.toString()).replaceAll(number -> StringUtils.leftPad(number.group(), 20, '0')))
            .thenComparing(Object::toString);

    private Parts() {}

    /** The file itself, or all that a folder holds at any depth, without markers such as _SUCCESS and .crc files. */
    public static List<Path> of(Path path) {
        if (!Files.isDirectory(path)) {
            return List.of(path);
        }
        if (Files.exists(path.resolve("_temporary"))) {
            throw new BadInput(path + " holds _temporary, so the job that writes it has not finished.");
        }
        List<Path> files = new ArrayList<>();
        try (Stream<Path> entries = Files.list(path)) {
            entries.filter(entry -> !entry.getFileName().toString().matches("\\..*|_[^=]*"))
                    .sorted(IN_ORDER)
                    .forEach(entry -> files.addAll(of(entry)));
        } catch (IOException e) {
            throw new BadInput(path + " cannot be read: " + TextFile.reason(e), e);
        }
        return files;
    }

    /** Refuses folders whose meaning is not all in their files' text. */
    static List<Path> ofText(Path path) {
        if (Files.exists(path.resolve("_spark_metadata"))) {
            throw new BadInput(path + " is a stream's output, and may hold parts that were never committed. Such a"
                    + " folder is read only as Parquet or ORC.");
        }
        List<Path> files = of(path);
        for (Path file : files) {
            if (!file.equals(path) && path.relativize(file).getNameCount() > 1) {
                throw new BadInput(path + " holds the folder "
                        + path.relativize(file).getName(0) + ". CSV and JSON parts must all be in one folder.");
            }
        }
        return files;
    }
}
