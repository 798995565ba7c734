package dev.statekit.harness.internals.plan;

import dev.statekit.harness.internals.context.ContextSettings;
import dev.statekit.harness.internals.value.Fields;
import dev.statekit.local.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.spark.internal.config.ConfigEntry;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.plans.logical.EventTimeWatermark;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.Dataset$;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.LogicalRDD;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.internal.SessionState;
import scala.Option;

/** The streams that a job's wiring is given in memory, and the session in which its plans are made and run. */
public final class Inputs {
    private static final Map<String, String> INLINE = Map.of(
            "spark.sql.shuffle.partitions",
            "1",
            "spark.sql.adaptive.enabled",
            "false",
            "spark.sql.objectHashAggregate.sortBased.fallbackThreshold",
            "1000000",
            "spark.sql.exchange.reuse",
            "false",
            "spark.sql.codegen.wholeStage",
            "false",
            "spark.sql.codegen.factoryMode",
            "NO_CODEGEN",
            "spark.sql.subexpressionElimination.enabled",
            "false",
            // With this, a store is not announced to the driver each time that it is opened.
            "spark.sql.streaming.stateStore.unloadOnCommit",
            "true",
            "spark.sql.streaming.stateStore.checkpointFormatVersion",
            "1",
            "spark.sql.streaming.join.stateFormatVersion",
            "2");

    /** The job's own session with its settings, on which its wiring is called. */
    public final SparkSession session;

    public final SparkSession inline;
    private final SQLConf conf;
    private final List<RDD<InternalRow>> sources = new ArrayList<>();
    private final List<Encoder<?>> encoders;

    public Inputs(org.apache.spark.sql.SparkSession session, List<Encoder<?>> encoders) {
        this.session = (SparkSession) session;
        this.encoders = encoders;
        inline = ContextSettings.copyWith(session, INLINE);
        Settings.ROCKS_DB.forEach(inline.conf()::set);
        conf = new KeptSettings(inline.sessionState().conf());
        Fields.write(FieldUtils.getDeclaredField(SessionState.class, "conf", true), inline.sessionState(), conf);
        encoders.forEach(unused -> sources.add(new Slot.Held(session.sparkContext())));
    }

    public List<Dataset<?>> streams() {
        return IntStream.range(0, sources.size())
                .<Dataset<?>>mapToObj(i -> stream(sources.get(i), encoders.get(i)))
                .toList();
    }

    private <T> Dataset<T> stream(RDD<InternalRow> source, Encoder<T> encoder) {
        return session.internalCreateDataFrame(source, encoder.schema(), true).as(encoder);
    }

    public int count() {
        return sources.size();
    }

    int indexOf(Object source) {
        return sources.indexOf(source);
    }

    /** Which input a leaf of a logical plan is, or -1. */
    public int indexOfLeaf(LogicalPlan leaf) {
        return leaf instanceof LogicalRDD table ? indexOf(table.rdd()) : -1;
    }

    /** Operators find their session and settings through the thread. */
    public synchronized <T> T within(Supplier<T> work) {
        return inline.withActive(() -> SQLConf.withExistingConf(conf, work::get));
    }

    /** A part of a streaming query as a batch query, with each node then changed. Call it {@link #within}. */
    public Pipeline asBatch(LogicalPlan plan, UnaryOperator<LogicalPlan> change) {
        return new Pipeline(
                Dataset$.MODULE$
                        .ofRows(inline, still(plan, change))
                        .queryExecution()
                        .executedPlan(),
                this);
    }

    private LogicalPlan still(LogicalPlan node, UnaryOperator<LogicalPlan> change) {
        if (!node.isStreaming()) {
            return node;
        }
        if (node instanceof LogicalRDD table) {
            return table.copy(
                    table.output(),
                    table.rdd(),
                    table.outputPartitioning(),
                    table.outputOrdering(),
                    false,
                    table.stream(),
                    inline,
                    Option.empty(),
                    Option.empty());
        }
        return node instanceof EventTimeWatermark watermark
                ? still(watermark.child(), change)
                : change.apply(node.mapChildren(child -> still(child, change)));
    }

    /** Operators ask for the same settings thousands of times, and Spark parses one anew each time. */
    @SuppressWarnings("serial") // It never leaves this JVM.
    private static final class KeptSettings extends SQLConf {
        private final Map<ConfigEntry<?>, Object> known = new ConcurrentHashMap<>();
        private final scala.collection.immutable.Map<String, String> all;

        KeptSettings(SQLConf original) {
            settings().putAll(original.settings());
            all = original.getAllConfs();
        }

        /** The setting itself names RocksDB, since {@code transformWithState} looks there and takes no other. */
        @Override
        public String stateStoreProviderClass() {
            return "dev.statekit.harness.internals.inline.MapStores";
        }

        @Override
        public scala.collection.immutable.Map<String, String> getAllConfs() {
            return all;
        }

        @Override
        @SuppressWarnings("unchecked") // Each value is kept under its own entry.
        public <T> T getConf(ConfigEntry<T> entry) {
            Object value = known.get(entry);
            if (value == null) {
                value = super.getConf(entry);
                known.put(entry, value);
            }
            return (T) value;
        }
    }
}
