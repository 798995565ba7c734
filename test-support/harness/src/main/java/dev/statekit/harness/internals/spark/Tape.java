package dev.statekit.harness.internals.spark;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.streaming.StreamingContext;
import org.apache.spark.streaming.Time;
import org.apache.spark.streaming.api.java.JavaDStream;
import org.apache.spark.streaming.api.java.JavaDStreamLike;
import org.apache.spark.streaming.api.java.JavaStreamingContext;
import org.apache.spark.streaming.dstream.InputDStream;
import scala.Option;
import scala.reflect.ClassTag;

/**
 * A replayable DStream source and a sink. A checkpoint holds only the tape's name, by which a recovered context finds
 * it again.
 */
@SuppressWarnings("deprecation") // Spark has deprecated DStreams as a whole.
public final class Tape<I> implements AutoCloseable {
    /** More than one, so that work which is only right within a partition shows. */
    private static final int PARTITIONS = 2;

    private static final ConcurrentMap<UUID, Tape<?>> OPEN = new ConcurrentHashMap<>();

    private final UUID name = UUID.randomUUID();
    private final ConcurrentMap<Long, List<I>> input = new ConcurrentHashMap<>();
    private final ConcurrentMap<Long, List<Object>> output = new ConcurrentHashMap<>();

    public Tape() {
        OPEN.put(name, this);
    }

    public void put(long time, List<I> events) {
        input.put(time, events);
    }

    /** Removes and returns what the batch gave. */
    public List<Object> take(long time) {
        return Objects.requireNonNullElse(output.remove(time), List.of());
    }

    public JavaDStream<I> source(JavaStreamingContext context) {
        JavaDStream<I> events = new JavaDStream<>(new Source<>(context.ssc(), name), anyClass());
        // A batch without a job never completes, and a window gives none in most batches.
        events.foreachRDD(rdd -> {});
        return events;
    }

    public <O> void sink(JavaDStreamLike<O, ?, ?> rows) {
        UUID tape = name;
        new JavaDStream<>(rows.dstream(), Tape.<O>anyClass())
                .foreachRDD((rdd, time) -> named(tape)
                        .output
                        .computeIfAbsent(time.milliseconds(), unused -> new ArrayList<>())
                        .addAll(rdd.collect()));
    }

    @Override
    public void close() {
        OPEN.remove(name);
    }

    static <T> ClassTag<T> anyClass() {
        return ClassTag.apply(Object.class);
    }

    @SuppressWarnings("unchecked") // Only the tape itself hands out its name.
    private static <I> Tape<I> named(UUID name) {
        return (Tape<I>) Objects.requireNonNull(OPEN.get(name), "The checkpoint is that of another run.");
    }

    private static final class Source<I> extends InputDStream<I> {
        private static final long serialVersionUID = 1L;

        private final UUID tape;

        Source(StreamingContext context, UUID tape) {
            super(context, anyClass());
            this.tape = tape;
        }

        @Override
        public Option<RDD<I>> compute(Time time) {
            List<I> events = Tape.<I>named(tape).input.getOrDefault(time.milliseconds(), List.of());
            return Option.apply(new JavaSparkContext(context().sparkContext())
                    .parallelize(events, Math.max(1, Math.min(PARTITIONS, events.size())))
                    .rdd());
        }

        @Override
        public void start() {}

        @Override
        public void stop() {}
    }
}
