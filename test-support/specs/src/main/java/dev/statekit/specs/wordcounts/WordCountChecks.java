package dev.statekit.specs.wordcounts;

import dev.statekit.harness.generate.Scenarios;
import dev.statekit.harness.internals.code.UserCode;
import dev.statekit.harness.internals.report.Blame;
import dev.statekit.harness.internals.value.Rows;
import dev.statekit.harness.job.DStreamJob;
import dev.statekit.harness.job.Job;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.scenario.Step;
import dev.statekit.specs.check.About;
import dev.statekit.specs.check.Check;
import dev.statekit.specs.check.LessonChecks;
import dev.statekit.specs.text.Crowd;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.spark.api.java.function.FlatMapFunction;
import scala.Tuple2;

/** The checks of lesson 01. */
@About(
        folder = "01-word-counts",
        title = "Word counts on a DStream",
        minutes = 10,
        answer = "dev.statekit.lessons.wordcounts.WordCounts")
public class WordCountChecks extends LessonChecks {
    /** Words that folding case, dropping punctuation or normalising would change. U+200B is not white space. */
    private static final List<String> WORDS = List.of(
            "a",
            "A",
            "don't",
            "end.",
            "x-y",
            "a,b",
            "42",
            "042",
            "42.0",
            "Aa",
            "BB",
            "the",
            "null",
            "_",
            "\\s",
            "|",
            "\u00E9",
            "e\u0301",
            "\u65E5\u672C",
            "\uD83D\uDE00",
            "a\u200Bb",
            "\uFB01",
            "long".repeat(100));

    private final WordCountsLesson answer;

    public WordCountChecks(WordCountsLesson answer) {
        this.answer = answer;
    }

    @Check(order = 1, points = 1)
    public void aSpaceSeparatesWords() throws Exception {
        split("A line gives each of its words, as often as it holds it.", List.of("a", "a b", "to be or not to be"));
    }

    @Check(order = 2, points = 1)
    public void noWordIsEmpty() throws Exception {
        split("No word is empty.", List.of("a  b", " a", "a ", "", "   "));
    }

    @Check(order = 3, points = 2)
    public void anyWhiteSpaceSeparatesWords() throws Exception {
        split("Any Unicode white space separates words.", linesWithEachSpace());
    }

    @Check(order = 4, points = 1)
    public void wordsStayAsTheyAreWritten() throws Exception {
        Random random = new Random(seed());
        List<String> lines = new ArrayList<>(WORDS);
        for (int i = 0; i < IN_MEMORY; i++) {
            StringBuilder line = new StringBuilder();
            for (int parts = i / 5; parts >= 0; parts--) {
                line.append(
                        random.nextBoolean()
                                ? WORDS.get(random.nextInt(WORDS.size()))
                                : WordModel.WHITE_SPACE.charAt(random.nextInt(WordModel.WHITE_SPACE.length())));
            }
            lines.add(line.toString());
        }
        lines.addAll(unusualLines());
        split("A word is all that stands between white space, unchanged.", lines);
        count(lines.size(), "lines");
    }

    @Check(order = 5, points = 2, spark = true)
    public void eachBatchIsCountedByItself() {
        exampleOnSpark(
                job(),
                Scenario.of("a b a", "a")
                        .thenBatch("a", "a")
                        .thenBatch()
                        .then(new Step.Batch<>(WORDS))
                        .then(new Step.Batch<>(linesWithEachSpace()))
                        .then(new Step.Batch<>(
                                Stream.concat(unusualLines().stream(), Crowd.keys(Crowd.PAST_A_CAP).stream())
                                        .toList())),
                new WordModel());
    }

    @Check(order = 6, points = 3, spark = true)
    public void everyRuleHoldsOnRealSpark() {
        // Every word holds the digits of its scenario, which keeps the scenarios of a pack apart.
        Scenarios<String> lines = Scenarios.of(
                        draft -> draft.pick("#", "# #", " #  X#", "x#\t#.", "#\u00A0X#\u3000", "#! ", "x# # x#")
                                .replace("#", draft.key()))
                .tame();
        onSpark(
                job().keyedBy(line -> digits(WordModel.words(line).get(0))).outputKeyedBy(row -> digits(row._1())),
                lines,
                new WordModel());
    }

    private DStreamJob<String, String, Object, Tuple2<String, Long>> job() {
        return Job.<String, String, Tuple2<String, Long>>dstream()
                .wiredAs(answer::count)
                .withCodeIn(answer.getClass());
    }

    private void split(String rule, List<String> lines) throws Exception {
        FlatMapFunction<String, String> splitter = new UserCode<>(answer.splitter()).fresh();
        for (String line : lines) {
            List<String> actual = new ArrayList<>();
            try {
                splitter.call(line).forEachRemaining(actual::add);
            } catch (RuntimeException | StackOverflowError e) {
                throw new AssertionError(
                        "Your splitter threw " + Blame.explain(e) + "\n\nLine      " + quoted(List.of(line))
                                + "\nLength    " + line.length(),
                        e);
            }
            if (!WordModel.words(line).equals(actual) && !Rows.DEFAULT.same(WordModel.words(line), actual)) {
                throw new AssertionError("Broken rule: " + rule + "\n\nLine      " + quoted(List.of(line))
                        + "\nExpected  " + quoted(WordModel.words(line)) + "\nActual    " + quoted(actual));
            }
        }
    }

    private static List<String> linesWithEachSpace() {
        return Stream.of("a#b", "#a##b#", "#")
                .flatMap(shape -> WordModel.WHITE_SPACE.chars().mapToObj(space -> shape.replace('#', (char) space)))
                .toList();
    }

    /** Each character that is no letter, alone, in a word and at both ends of a line. Then a very long line and word. */
    private static List<String> unusualLines() {
        Set<Integer> leftOut =
                Set.of((int) Character.UNASSIGNED, (int) Character.SURROGATE, (int) Character.PRIVATE_USE, (int)
                        Character.OTHER_SYMBOL);
        Stream<String> marked = IntStream.range(0, Character.MAX_VALUE)
                .filter(each -> !Character.isAlphabetic(each) && !leftOut.contains(Character.getType(each)))
                .mapToObj(Character::toString)
                .flatMap(each -> Stream.of(each, "#a#b#".replace("#", each)));
        return Stream.concat(
                        marked,
                        Stream.of(
                                "a ".repeat(Crowd.PAST_A_SHORT),
                                "a".repeat(70_000),
                                "a" + " \u3000".repeat(35_000) + "b"))
                .toList();
    }

    private static String digits(String word) {
        return StringUtils.getDigits(word);
    }

    private static String quoted(List<String> words) {
        return words.isEmpty()
                ? "no words"
                : StringUtils.abbreviate(
                        words.stream()
                                .map(word -> '"' + StringEscapeUtils.escapeJava(word) + '"')
                                .collect(Collectors.joining(", ")),
                        200);
    }
}
