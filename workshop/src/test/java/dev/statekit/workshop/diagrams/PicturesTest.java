package dev.statekit.workshop.diagrams;

import static dev.statekit.harness.memory.InMemoryEngine.inMemory;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.statekit.delta.RacePicture;
import dev.statekit.delta.Step;
import dev.statekit.delta.Transcript;
import dev.statekit.harness.internals.picture.Page;
import dev.statekit.harness.job.Job;
import dev.statekit.harness.report.Violation;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.specs.check.Pictures;
import java.awt.image.BufferedImage;
import java.io.File;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import org.apache.spark.api.java.function.PairFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Element;
import org.xml.sax.InputSource;
import scala.Tuple2;

class PicturesTest {
    private static final String MARKUP = "</text></svg><img src=x>&amp;";
    private static final int FAILING_BATCH_RED = 0xffffeceb;

    @Test
    void aLearnersTextStaysTextAndUnseenCharactersShow() throws Exception {
        String odd = MARKUP + (char) 0 + "\t" + (char) 0xa0;
        String race = RacePicture.of(odd, new Transcript(List.of(new Step.Returned(odd, odd))));

        for (String svg :
                List.of(Pictures.svg(failure(Scenario.of(odd), 0).because(odd)).orElseThrow(), race)) {
            assertThat(parse(svg).getTextContent()).contains(MARKUP + "\\u0000\\t\\u00a0");
        }
    }

    @Test
    void tenThousandEventsFitAndTheWrongRowIsAmongThoseShown() throws Exception {
        Scenario<String> scenario = Scenario.ofBatches(IntStream.range(0, 100)
                .mapToObj(batch ->
                        IntStream.range(0, 100).mapToObj(n -> "key" + n).toList())
                .toList());
        Violation failure = failure(scenario, 60).actual(List.of(new Tuple2<>("key77", 100L)));

        Element svg = parse(Pictures.svg(failure).orElseThrow());

        assertThat(Integer.parseInt(svg.getAttribute("height"))).isLessThan(1400);
        assertThat(svg.getTextContent())
                .containsSubsequence(
                        "earlier steps not shown", "batch 60", "the rule breaks here", "(key77,100)", "and 98 more");
    }

    @Test
    void anExceptionInTheKeyFunctionIsDrawnToo() {
        Violation crash = catchThrowableOfType(
                Violation.class,
                () -> inMemory().run(job(word -> new Tuple2<>(word.substring(5), 1L)), Scenario.of("a")));

        assertThat(Pictures.svg(crash).orElseThrow()).contains("the query stops", "StringIndexOutOfBounds");
        assertThat(Pictures.svg(new AssertionError("no timeline"))).isEmpty();
    }

    @Test
    void aRealBrowserShowsTheFailingBatch(@TempDir Path folder) throws Exception {
        Optional<String> browser = Optional.ofNullable(System.getProperty("statekit.chromium"))
                .or(() -> Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                        .map(place -> new File(place, "chromium"))
                        .filter(File::canExecute)
                        .map(File::getPath)
                        .findFirst());
        assumeTrue(browser.isPresent(), "There is no chromium on the PATH, and -Dstatekit.chromium=FILE is not set.");
        Violation failure = failure(Scenario.of("a").thenRestart().thenBatch(MARKUP), 1);
        Path page = Files.writeString(
                folder.resolve("a page.html"),
                Page.html(MARKUP, Pictures.svg(failure).orElseThrow(), failure.report()));
        List<String> command = new ArrayList<>(List.of(
                browser.get(),
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--user-data-dir=" + folder.resolve("profile"),
                "--window-size=1200,800",
                "--screenshot=" + folder.resolve("screen.png"),
                "--dump-dom",
                page.toUri().toString()));
        if (System.getProperty("user.name").equals("root")) {
            command.add("--no-sandbox");
        }

        Process chromium = new ProcessBuilder(command)
                .redirectOutput(folder.resolve("dom.html").toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try {
            assertThat(chromium.waitFor(2, TimeUnit.MINUTES)).isTrue();
        } finally {
            chromium.destroyForcibly();
        }

        assertThat(Files.readString(folder.resolve("dom.html")))
                .contains("the rule breaks here", "the job restarts", "&lt;img src=x&gt;")
                .doesNotContain("<img", "<script");
        BufferedImage screen = ImageIO.read(folder.resolve("screen.png").toFile());
        int[] pixels = screen.getRGB(0, 0, screen.getWidth(), screen.getHeight(), null, 0, screen.getWidth());
        assertThat(Arrays.stream(pixels)
                        .filter(pixel -> pixel == FAILING_BATCH_RED)
                        .count())
                .isGreaterThan(20_000);
    }

    private static Violation failure(Scenario<String> scenario, int batch) {
        var trace = inMemory().run(job(word -> new Tuple2<>(word, 1L)), scenario);
        return Violation.of("A rule.", trace).at(trace.batches().get(batch));
    }

    private static Job<String, Tuple2<String, Long>> job(PairFunction<String, String, Long> pair) {
        return Job.<String, String, Long, Long>updateStateByKey(
                pair, (values, state) -> org.apache.spark.api.java.Optional.of(100L));
    }

    private static Element parse(String svg) throws Exception {
        return DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(svg)))
                .getDocumentElement();
    }
}
