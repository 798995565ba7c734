package dev.statekit.jobs.table;

import static dev.statekit.jobs.table.TableTest.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.TimeZone;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimeColumnTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            2024-01-02T03:04:05Z           |                       | 2024-01-02T03:04:05Z
            2024-01-02t03:04z              |                       | 2024-01-02T03:04:00Z
            " 2024-01-02 03:04:05,25 "     |                       | 2024-01-02T03:04:05.250Z
            2024-01-02 03:04:05 +0530      |                       | 2024-01-01T21:34:05Z
            2024-01-02 03:04:05.123456-03  |                       | 2024-01-02T06:04:05.123456Z
            2024-01-02 03:04:05 UTC        |                       | 2024-01-02T03:04:05Z
            2024-02-29                     |                       | 2024-02-29T00:00:00Z
            2024/1/2 3:04                  |                       | 2024-01-02T03:04:00Z
            1704164645678                  |                       | 2024-01-02T03:04:05.678Z
            946684800000.0                 |                       | 2000-01-01T00:00:00Z
            01/02/2024                     | dd/MM/yyyy            | 2024-02-01T00:00:00Z
            01/02/2024                     | MM/dd/uuuu            | 2024-01-02T00:00:00Z
            2 APRIL 2024 3:04 pm           | d MMMM yyyy h:mm a    | 2024-04-02T15:04:00Z
            2.1.2024 03:04 Europe/Paris    | d.M.yyyy HH:mm VV     | 2024-01-02T02:04:00Z
            2024010203                     | yyyyMMddHH            | 2024-01-02T03:00:00Z
            1704164645.5                   | epoch-seconds         | 2024-01-02T03:04:05.500Z
            -1                             | EPOCH-MILLIS          | 1969-12-31T23:59:59.999Z
            1704164645678901234            | epoch-nanos           | 2024-01-02T03:04:05.678901Z
            45293,3333333333               | spreadsheet           | 2024-01-02T08:00:00Z
            """)
    void timesAreReadWhateverTheLocaleAndZone(String text, String format, Instant expected) throws IOException {
        Locale locale = Locale.getDefault();
        TimeZone zone = TimeZone.getDefault();
        Locale.setDefault(Locale.forLanguageTag("tr-TR"));
        TimeZone.setDefault(TimeZone.getTimeZone("Asia/Kolkata"));
        try {
            assertThat(read(text, format)).isEqualTo(expected);
        } finally {
            Locale.setDefault(locale);
            TimeZone.setDefault(zone);
        }
    }

    @Test
    void whatJavaWritesIsRead() {
        Random random = new Random(1);
        for (int i = 0; i < 20_000; i++) {
            Instant time = Instant.ofEpochSecond(
                    random.nextLong(-9_000_000_000L, 9_000_000_000L),
                    random.nextLong(2) * random.nextLong(1_000_000_000));
            ZoneOffset offset = ZoneOffset.ofTotalSeconds(random.nextInt(-56, 57) * 900);
            assertThat(new StandardTimes().read(time.atOffset(offset).toString()))
                    .isEqualTo(time);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            01/02/2024              | 2024-01-02T00:00:00Z
            01/02/2024              | 2024-02-01T00:00:00Z
            1/2/24 3:04 PM          | 2024-01-02T15:04:00Z
            31.01.2024 03:04:05     | 2024-01-31T03:04:05Z
            Jan 2, 2024             | 2024-01-02T00:00:00Z
            1704164645              | 2024-01-02T03:04:05Z
            1704164645678901        | 2024-01-02T03:04:05.678901Z
            20240102                | 2024-01-02T00:00:00Z
            202401020304            | 2024-01-02T03:04:00Z
            20240102030405          | 2024-01-02T03:04:05Z
            45293.5                 | 2024-01-02T12:00:00Z
            1000                    | 1970-01-01T00:00:01Z
            """)
    void anUnclearTimeIsRefusedWithAFixThatWorks(String text, Instant meant) throws IOException {
        String message = catchThrowable(() -> read(text, null)).getMessage();
        assertThat(message).contains("line 2", '"' + text + '"');
        var fix = Pattern.compile("--time-format \"(.*)\" reads it as " + meant).matcher(message);
        assertThat(fix.find()).as(message).isTrue();
        assertThat(read(text, fix.group(1))).isEqualTo(meant);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2023-02-29",
                "2024-01-02 25:00",
                "2024-01/02",
                "2024-01-02T",
                "2024-01-02 03:04+1",
                "2024-01-02 03:04:05 Mars",
                "2024-01-123",
                "soon",
                "NA"
            })
    void whatIsNoTimeIsRefused(String text) {
        assertRefused(() -> read(text, null), "line 2", text, "is not a real time");
    }

    @Test
    void emptyAndRoundedTimesSaySo() {
        assertRefused(() -> read(" ", null), "line 2: the time in column \"at\" is empty");
        assertRefused(() -> read("1.70416E+12", null), "lost digits");
    }

    @Test
    void aPatternIsStrict() {
        assertRefused(() -> read("31/02/2024", "dd/MM/yyyy"), "line 2", "reads times like \"24/11/2023\"");
        assertRefused(() -> read("2024-01-02", "dd/MM/yyyy"), "with no --time-format");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "yyyy-MM-ddTHH", "YYYY-MM-DD", "yyyy-mm-dd", "yyyy-MM-dd hh:mm", "HH:mm", "%Y-%m-%d"})
    void aPatternThatCannotNameAMomentIsRefused(String pattern) {
        assertRefused(() -> read("2024-01-02", pattern), "--time-format \"" + pattern + "\" cannot be used");
    }

    private Instant read(String text, String format) throws IOException {
        Table table = Table.open(Files.writeString(folder.resolve("in.csv"), "key\tat\na\t" + text), List.of("at"));
        List<Long> times = new ArrayList<>();
        TimeColumn column = new TimeColumn(table.field("at"), format);
        table.forEachRow(row -> times.add(column.read(row)));
        return Instant.EPOCH.plus(times.get(0), ChronoUnit.MICROS);
    }
}
