package dev.statekit.jobs.table;

import static dev.statekit.jobs.table.TableTest.assertRefused;
import static dev.statekit.jobs.table.TableTest.cells;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Compressed files, folders, and what is not read. */
class PartsTest {
    @TempDir
    Path folder;

    @Test
    void gzipIsReadToItsEndOrRefused() throws IOException {
        byte[] first = packed("gz", "a;b\n1;é\n");
        byte[] both = ArrayUtils.addAll(first, packed("gz", "2;y\n"));
        assertThat(read("in.csv.gz", both)).containsExactly(List.of("1", "é"), List.of("2", "y"));

        assertRefused(() -> read("in.csv.gz", Arrays.copyOf(both, both.length - 12)), "cut short");
        both[first.length]++;
        assertRefused(() -> read("in.csv.gz", both), "cannot be read");
    }

    @Test
    void aFolderIsItsPartsInOrderEachWithItsHeader() throws IOException {
        Files.writeString(folder.resolve("part-10.csv"), "a,b\n3,z\n");
        Files.write(folder.resolve("part-2.csv.gz"), packed("gz", "a,b\n2,y\n"));
        Files.writeString(folder.resolve("part-1.csv"), "a,b\n1,x\n");
        Files.writeString(folder.resolve("part-3.csv"), "a,b\n");
        Files.writeString(folder.resolve("part-4.csv"), "");
        Files.writeString(folder.resolve("_SUCCESS"), "");
        Files.writeString(folder.resolve(".part-1.csv.crc"), "crc\0");
        assertThat(cells(Table.open(folder, List.of("b"))))
                .containsExactly(List.of("1", "x"), List.of("2", "y"), List.of("3", "z"));

        Files.writeString(folder.resolve("part-4.csv"), "a,b\n4,w\n5,\"v\n");
        assertRefused(() -> cells(Table.open(folder, List.of())), "part-4.csv, line 3");
        Files.writeString(folder.resolve("part-4.csv"), "4,w\n");
        assertRefused(() -> Table.open(folder, List.of()), "part-4.csv", "Every part needs the same header");
    }

    @Test
    void jsonPartsShareAllTheirKeys() throws IOException {
        Files.writeString(folder.resolve("0.json"), "{\"a\":1}\n");
        Files.writeString(folder.resolve("1.json"), "{\"b\":2,\"a\":3}\n");

        assertThat(cells(Table.open(folder, List.of("b")))).containsExactly(List.of("1", ""), List.of("3", "2"));
    }

    @ParameterizedTest
    @CsvSource({"day=1,holds the folder day=1", "_temporary,has not finished", "_spark_metadata,a stream's output"})
    void aFolderWhoseRowsAreInDoubtIsRefused(String inner, String cause) throws IOException {
        Files.writeString(folder.resolve("0.csv"), "a\n1\n");
        Files.writeString(Files.createDirectory(folder.resolve(inner)).resolve("1.csv"), "a\n2\n");

        assertRefused(() -> Table.open(folder, List.of()), cause);
    }

    @ParameterizedTest
    @CsvSource({"bzip2,bzip2", "xz,xz", "zstd,zstd", "lz4-framed,lz4", "deflate,deflate"})
    void otherCompressionsAreNamed(String codec, String name) {
        assertRefused(() -> read("in.csv", packed(codec, "a,b\n1,2\n")), "is compressed with " + name);
    }

    @Test
    void archivesAndWorkbooksAreNamed() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            zip.putNextEntry(new ZipEntry("in.csv"));
        }
        assertRefused(() -> read("in.zip", bytes.toByteArray()), "is a zip archive");
        assertRefused(() -> read("in.XLSX", bytes.toByteArray()), "is an Excel workbook");
    }

    @ParameterizedTest
    @ValueSource(strings = {"PAR1", "ORC", "PK", "BZh9", "x^2", "Obj"})
    void aHeaderIsNotTakenForASignature(String name) throws IOException {
        assertThat(read("in.xlsx", (name + "\n1\n").getBytes(UTF_8))).containsExactly(List.of("1"));
    }

    private List<List<String>> read(String name, byte[] bytes) throws IOException {
        return cells(Table.open(Files.write(folder.resolve(name), bytes), List.of()));
    }

    private static byte[] packed(String codec, String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new CompressorStreamFactory().createCompressorOutputStream(codec, bytes)) {
            out.write(text.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }
}
