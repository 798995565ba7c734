package dev.statekit.harness.internals.spark;

import dev.statekit.harness.internals.codec.Codec;
import dev.statekit.harness.internals.context.Scratch;
import dev.statekit.harness.internals.job.StreamDefinition;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import scala.runtime.BoxedUnit;

/** Calls a job's own {@code foreachBatch} function, if it has one, and reads back what it stored. */
public final class UsersSink<O> implements AutoCloseable {
    private final StreamDefinition<?, O> job;
    private final Supplier<SparkSession> session;
    private @Nullable Path folder;
    private @Nullable VoidFunction2<Dataset<O>, Long> function;

    public UsersSink(StreamDefinition<?, O> job, Supplier<SparkSession> session) {
        this.job = job;
        this.session = session;
    }

    public void write(List<O> rows, Codec<O> codec, long batch) {
        if (job.writer == null) {
            return;
        }
        if (folder == null) {
            folder = Scratch.folder("sink");
        }
        if (function == null) {
            function = job.writer.apply(folder.toString());
        }
        VoidFunction2<Dataset<O>, Long> writer = function;
        SparkSession spark = session.get();
        // Delta looks for the thread's active session.
        spark.withActive(() -> {
            try {
                writer.call(spark.createDataset(rows, codec.encoder()), batch);
                return BoxedUnit.UNIT;
            } catch (Exception e) {
                throw ExceptionUtils.asRuntimeException(e);
            }
        });
    }

    /** A restart makes the function anew. */
    public void stop() {
        function = null;
    }

    public Optional<List<?>> stored() {
        BiFunction<SparkSession, String, Dataset<?>> reader = job.reader;
        if (reader == null) {
            return Optional.empty();
        }
        Path written = folder;
        SparkSession spark = session.get();
        // A function that has never had a row may not have made its table.
        return Optional.of(
                written == null || ArrayUtils.isEmpty(written.toFile().list())
                        ? List.of()
                        : spark.withActive(
                                () -> reader.apply(spark, written.toString()).collectAsList()));
    }

    @Override
    public void close() {
        if (folder != null) {
            FileUtils.deleteQuietly(folder.toFile());
        }
    }
}
