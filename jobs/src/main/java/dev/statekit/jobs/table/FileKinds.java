package dev.statekit.jobs.table;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Names a file that is not text, by its first bytes. Letters alone do not count: a header could start with them. */
final class FileKinds {
    static final String PARQUET = "a Parquet file";
    static final String ORC = "an ORC file";

    private static final Map<String, String> STARTS = Map.ofEntries(
            Map.entry("PAR1[\\x15\\x19]", PARQUET),
            Map.entry("ORC.{0,64}\\x00", ORC),
            Map.entry("Obj\\x01", "an Avro file"),
            Map.entry("ARROW1\\x00", "an Arrow file"),
            Map.entry("SQLite format 3\\x00", "a SQLite database"),
            Map.entry("%PDF-\\d", "a PDF document"),
            Map.entry("<\\?xml ", "an XML document"),
            Map.entry("\\xD0\\xCF\\x11\\xE0", "an old Office document, such as xls"),
            Map.entry("PK[\\x03\\x05][\\x04\\x06]", "a zip archive"),
            Map.entry(".{257}ustar[\\x00 ]{1,2}[0\\x00]", "a tar archive"),
            Map.entry("7z\\xBC\\xAF", "a 7z archive"),
            Map.entry("Rar!\\x1A", "a rar archive"),
            Map.entry("BZh\\d1AY&SY", "compressed with bzip2"),
            Map.entry("\\xFD7zXZ", "compressed with xz"),
            Map.entry("\\x28\\xB5\\x2F\\xFD", "compressed with zstd"),
            Map.entry("\\x04\\x22\\x4D\\x18", "compressed with lz4"),
            Map.entry("x[\\x01\\x9C]", "compressed with deflate"));

    /** Spreadsheets are zip archives, and Hadoop's codecs leave no signature. */
    private static final Map<String, String> ENDINGS = Map.of(
            "xlsx", "an Excel workbook (xlsx)",
            "ods", "an OpenDocument spreadsheet (ods)",
            "snappy", "compressed with Snappy",
            "lz4", "compressed with lz4");

    private FileKinds() {}

    static Optional<String> of(Path path, byte[] head) {
        String start = new String(head, StandardCharsets.ISO_8859_1);
        return ENDINGS.entrySet().stream()
                .filter(kind -> start.indexOf('\0') >= 0 && path.toString().matches("(?is).*\\." + kind.getKey()))
                .findFirst()
                .or(() -> STARTS.entrySet().stream()
                        .filter(kind -> Pattern.compile(kind.getKey(), Pattern.DOTALL)
                                .matcher(start)
                                .lookingAt())
                        .findFirst())
                .map(Map.Entry::getValue);
    }
}
