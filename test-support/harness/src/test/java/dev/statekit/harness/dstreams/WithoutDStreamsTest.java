package dev.statekit.harness.dstreams;

import static dev.statekit.harness.memory.InMemoryEngine.inMemory;
import static org.assertj.core.api.Assertions.assertThat;

import dev.statekit.harness.job.Job;
import dev.statekit.harness.report.Violation;
import dev.statekit.harness.scenario.Scenario;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.streaming.GroupState;
import org.junit.jupiter.api.Test;

/** A team that tests only Structured Streaming need not have spark-streaming on its class path. */
class WithoutDStreamsTest {
    @Test
    void aStructuredJobLoadsNoDStreamClass() throws Exception {
        List<URL> path = new ArrayList<>();
        for (String entry : StringUtils.split(System.getProperty("java.class.path"), File.pathSeparator)) {
            path.add(Path.of(entry).toUri().toURL());
        }
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        try (URLClassLoader loader =
                new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader()) {
                    @Override
                    protected Class<?> findClass(String name) throws ClassNotFoundException {
                        if (name.startsWith("org.apache.spark.streaming.") || name.contains(".DStream")) {
                            throw new ClassNotFoundException(name);
                        }
                        return super.findClass(name);
                    }
                }) {
            thread.setContextClassLoader(loader);
            Supplier<?> report = (Supplier<?>)
                    loader.loadClass(Report.class.getName()).getConstructor().newInstance();

            assertThat((String) report.get()).contains("out    a");
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    public static final class Report implements Supplier<String> {
        @Override
        public String get() {
            Job<String, String> job = Job.mapGroups((String key, Iterator<String> words, GroupState<Long> state) -> key)
                    .keyedBy(word -> word)
                    .encodedAs(Encoders.STRING(), Encoders.STRING(), Encoders.LONG(), Encoders.STRING());
            return Violation.of("A rule.", inMemory().run(job, Scenario.of("a").thenBatch()))
                    .report();
        }
    }
}
