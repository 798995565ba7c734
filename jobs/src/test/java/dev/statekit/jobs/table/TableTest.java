package dev.statekit.jobs.table;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.statekit.jobs.cli.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id,name,cost\n007,NA,1.50\n2, b ,\n",
                "id;name;cost\r\n007;NA;1.50\r\n2; b ;",
                "id\tname\tcost\r007\tNA\t1.50\r2\t b \r",
                "\uFEFF\"id\";\"name\";\"cost\"\n\"007\";\"NA\";\"1.50\"\n\"2\";\" b \";\"\"\n",
                "\uFEFFsep=|\r\nid|name|cost\r\n007|NA|1.50\r\n2| b |\r\n",
                "\n;;\nid;name;cost\n\n007;NA;1.50\n;;;\n  \n2; b ;\n\n",
                "id,name,cost,,\n007,NA,1.50,,\n2, b ,,,\n",
                "Costs\nid,name,cost\n007,NA,1.50\n2, b ,\n",
                "Costs, final;;\nBy name;;\nPage one;;\nDraft;;\nid;name;cost\n007;NA;1.50\n2; b ;\n",
                "Sorted by,name\nExported,2024-01-02\n\nid,name,cost\n007,NA,1.50\n2, b ,\n",
                "Exported,2024-01-02,10:00\n\nid,name,cost\n007,NA,1.50\n2, b ,\n",
                "\uFEFF{\"id\":\"007\",\"name\":\"NA\",\"cost\":1.50}\r\n\r\n{}\n{\"name\":\" b \",\"id\":2,\"cost\":null}"
            })
    void everyExportReadsAlikeWhateverColumnsAreNeeded(String text) throws IOException {
        for (String[] needed : new String[][] {{}, {"NAME"}, {"cost", " Id"}}) {
            Table table = open(text, needed);
            assertThat(table.columns()).containsExactly("id", "name", "cost");
            assertThat(cells(table)).containsExactly(List.of("007", "NA", "1.50"), List.of("2", " b ", ""));
        }
    }

    @Test
    void rowsKnowTheirLineAndIndexOnEveryReading() throws IOException {
        Table table = open("Title\n\na,b\n1,\"x\r\n\"\"y\"\"\"\n\n2,5\" nail\n");
        for (int reading = 0; reading < 2; reading++) {
            assertThat(rows(table))
                    .containsExactly(
                            new Row(0, table.name() + ", line", 4, List.of("1", "x\r\n\"y\"")),
                            new Row(1, table.name() + ", line", 7, List.of("2", "5\" nail")));
        }
    }

    @Test
    void anotherSeparatorInEveryRowIsText() throws IOException {
        assertThat(cells(open("name;city\nSmith,Jo;Rome\nDoe,Al;Oslo\n")))
                .containsExactly(List.of("Smith,Jo", "Rome"), List.of("Doe,Al", "Oslo"));
        assertThat(cells(open("id,tags,note\nx,a;b\ny,c;d\n")))
                .containsExactly(List.of("x", "a;b", ""), List.of("y", "c;d", ""));
        assertThat(cells(open("cost\n1,5\n2,5\n", "cost"))).containsExactly(List.of("1,5"), List.of("2,5"));
    }

    @Test
    void twoNamesFindTheHeaderUnderAnyTitle() throws IOException {
        assertThat(cells(open("Log,of,all,events\nkey,time\na,1\n", "key", "time")))
                .containsExactly(List.of("a", "1"));
    }

    @Test
    void aValueIsNeverTakenForAColumnName() {
        assertRefused(() -> open("name,city\nJo,Rome\nAl,Oslo\n", "Rome"), "no column \"Rome\"", "\"name\", \"city\"");
    }

    @Test
    void aHeaderAloneOrWithNumbersOrBlanksIsAHeader() throws IOException {
        assertThat(cells(open("a,b\n"))).isEmpty();
        assertThat(open("land,2023\nPeru,none\nChad,few\n").columns()).containsExactly("land", "2023");
        assertThat(open(",a,,b\n0,x,,y\n").columns()).containsExactly("", "a", "", "b");
        assertThat(cells(open("name;;\nJo;;\n;;\n"))).containsExactly(List.of("Jo"));
        assertThat(cells(open("name\nJo\nAl\n"))).containsExactly(List.of("Jo"), List.of("Al"));
    }

    @Test
    void anExactNameWinsAndAnAmbiguousOneIsRefused() throws IOException {
        Table table = open("Key,KEY, Time \n1,2,3\n");
        assertThat(table.field("KEY").position()).isEqualTo(1);
        assertThat(table.field("time").position()).isEqualTo(2);
        assertRefused(() -> table.field("key"), "several columns", "\"Key\", \"KEY\"");
    }

    @Test
    void jsonKeepsNumbersAndNestedValuesAndGathersAllKeys() throws IOException {
        Table table = open("{\"a\":1e3,\"b\":{\"x\": [1.10, -0, null, \"\\\"\"]}}\n\n{\"c\":true,\"a\":\"\\u00e9\"}\n");
        assertThat(table.columns()).containsExactly("a", "b", "c");
        assertThat(rows(table))
                .containsExactly(
                        new Row(0, table.name() + ", line", 1, List.of("1e3", "{\"x\":[1.10,-0,null,\"\\\"\"]}", "")),
                        new Row(1, table.name() + ", line", 3, List.of("é", "", "true")));
    }

    @Test
    void aDottedNameReachesANestedKey() throws IOException {
        Table table = open("""
                {"user":{"tags":[{"id":0}],"home":{"id":"no","zip.code":"007"},"id":1.50},"a.b":"flat","a":{"b":"deep"}}
                {"user":{"id":null,"home":{}}}
                {"user":"plain"}
                """, "user.id");
        Function<String, List<String>> values =
                name -> rows(table).stream().map(table.field(name)::of).toList();

        assertThat(values.apply("User.id")).containsExactly("1.50", "", "");
        assertThat(values.apply("user.home.zip.code")).containsExactly("007", "", "");
        assertThat(values.apply("user.tags")).containsExactly("[{\"id\":0}]", "", "");
        assertThat(values.apply("a.b")).containsExactly("flat", "", "");
        assertRefused(() -> table.field("client.id"), "no column \"client.id\"");
        assertRefused(() -> open("user,at\n1,2\n", "user.id"), "no column \"user.id\"");
    }

    @Test
    void numbersThatOnlyPythonCallsJsonAreKept() throws IOException {
        assertThat(cells(open("{\"a\":NaN,\"b\":[-Infinity]}"))).containsExactly(List.of("NaN", "[-Infinity]"));
    }

    static Stream<Arguments> brokenFiles() {
        String longest = "x".repeat(Limits.CELL_CHARS);
        String manyKeys = IntStream.rangeClosed(0, Limits.COLUMNS)
                .mapToObj(i -> "{\"k" + i + "\":1}\n")
                .collect(joining());
        return Stream.of(
                arguments("is empty", ""),
                arguments("is empty", "\uFEFF\r\n \n"),
                arguments("is empty", ";;\n;;\n"),
                arguments("is empty", "{}\n"),
                arguments("line 3: a quote opens a cell and is never closed", "a,b\n1,2\n3,\"4\n5,6\n"),
                arguments("line 1: a quote opens a cell and is never closed", "a,\"b\n1,2\n"),
                arguments("line 2: a quoted cell has text after", "a,b\n1,\"2\n3,\"4\"\n"),
                arguments("line 3: the row has 3 cells, but the header on line 1 has 2", "a,b\n1,2\nx,y,z\n4,5\n"),
                arguments("line 2: the row has 3 cells", "a,b\nx,y,z\np,q,r\n"),
                arguments("line 2: the row has 2 cells", "name\nSmith, Jo\nDoe, Al\n"),
                arguments("line 2: the row has 2 cells", "cost\n1,5\n2,5\n"),
                arguments("line 4: the row has 2 cells", "name\nJo\nAl\nBo,Li\n"),
                arguments("line 1: this row leaves a column without a name", "Who,,Sum\nid,name,cost\n1,Jo,2\n"),
                arguments("line 1: two columns are named \"a\"", "a,b,a\n1,2,3\n"),
                arguments("line 1: the separator could be", "a;b,c\n1;2,3\n"),
                arguments("line 2: a cell has more than 1,000,000", "a,b\n1," + longest + "x\n"),
                arguments("line 2: a cell has more than 1,000,000", "a,b\n1,\"" + longest.repeat(5)),
                arguments("line 2: the row has more than 10,000,000", "a,b\n" + (longest + ",").repeat(11)),
                arguments("line 1: there are more than 16,384 columns", "a,".repeat(Limits.COLUMNS + 1)),
                arguments("line 2: the row is not valid JSON", "{\"a\":1}\n{\"a\":2\n{\"a\":3}\n"),
                arguments("line 2: the row is not valid JSON", "{\"a\":1}\noops\n"),
                arguments("line 2: the file ends in the middle", "{\"a\":1}\n{\"a\":\"x"),
                arguments("line 1: a row must be a JSON object", "[{\"a\":1}]"),
                arguments("line 1: the row has the key \"a\" twice", "{\"a\":1,\"a\":2}"),
                arguments("line 1: the escape \\ud83d is only half", "{\"a\":\"\\ud83d\"}"),
                arguments("line 1: JSON is nested more than 100 deep", "{\"a\":" + "[".repeat(100_000)),
                arguments("line 1: a cell has more than", "{\"a\":\"" + longest + "x\"}"),
                arguments("line 1: a cell has more than", "{\"a\":[" + "1,".repeat(Limits.CELL_CHARS) + "1]}"),
                arguments("line 16385: there are more than 16,384 columns", manyKeys));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("brokenFiles")
    void aBrokenFileIsRefusedWithLineAndCause(String message, String text) {
        assertRefused(() -> cells(open(text)), "input.txt", message);
    }

    @Test
    void aCellAtTheLimitIsRead() throws IOException {
        String quotes = "\"".repeat(Limits.CELL_CHARS);
        assertThat(cells(open("a,b\n1,\"" + quotes + quotes + "\"\n")).get(0).get(1))
                .hasSize(Limits.CELL_CHARS);
    }

    @Test
    void otherEncodingsAreRefused() throws IOException {
        String text = "a,b\n" + "1,2\n".repeat(20_000) + "é,è\n";
        for (var charset : List.of(ISO_8859_1, UTF_16, UTF_16LE)) {
            Path path = Files.writeString(folder.resolve("old.csv"), text, charset);
            assertRefused(() -> cells(Table.open(path, List.of())), "is not UTF-8");
        }
    }

    @Test
    void anEmptyFolderAndAMissingFileAreRefused() {
        assertRefused(() -> Table.open(folder, List.of()), "is a folder");
        assertRefused(() -> Table.open(folder.resolve("gone.csv"), List.of()), "gone.csv does not exist");
    }

    @Test
    void aFileThatChangesBetweenReadingsIsRefused() throws IOException {
        Table table = open("a,b\n1,2\n");
        Files.writeString(Path.of(table.name()), "a,b\n0,0\n1,2\n");
        assertRefused(() -> cells(table), "changed while it was being read");
    }

    private Table open(String text, String... needed) throws IOException {
        return Table.open(Files.writeString(folder.resolve("input.txt"), text), List.of(needed));
    }

    private static List<Row> rows(Table table) {
        List<Row> rows = new ArrayList<>();
        table.forEachRow(rows::add);
        return rows;
    }

    static List<List<String>> cells(Table table) {
        return rows(table).stream().map(Row::cells).toList();
    }

    static void assertRefused(ThrowingCallable call, String... parts) {
        assertThatThrownBy(call).isInstanceOf(BadInput.class).hasMessageContainingAll(parts);
    }
}
