package dev.statekit.harness.internals.plan;

import dev.statekit.harness.internals.codec.Codec;
import dev.statekit.harness.internals.refusal.Refusal;
import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.catalyst.analysis.UnsupportedOperationChecker;
import org.apache.spark.sql.execution.CommandExecutionMode;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.streaming.checkpointing.OffsetSeqMetadata;
import org.apache.spark.sql.execution.streaming.runtime.IncrementalExecution;
import org.apache.spark.sql.execution.streaming.runtime.WatermarkPropagator;
import org.apache.spark.sql.streaming.OutputMode;
import scala.Option;
import scala.PartialFunction;
import scala.collection.immutable.Map$;

/** A streaming query as one start of its job plans it: the wiring is called, checked as Spark checks it, and planned. */
public final class Start<O> {
    public final Wiring wiring;
    public final OutputMode mode;
    public final Codec<O> output;
    public final Map<UUID, String> watermarkNames;
    public final UUID run = UUID.randomUUID();

    /** Spark's own rule that hands an operator its watermarks. It asks {@link #watermarks}. */
    private PartialFunction<SparkPlan, SparkPlan> giveWatermarks;

    private final Relay watermarks = new Relay();
    private final Inputs inputs;
    private final List<File> deltaLogs;
    private List<Set<String>> tableVersions;

    /** Made anew whenever a table has changed. */
    public Pipeline pipeline;

    /** Call it within {@link Inputs#within}. */
    public Start(Inputs inputs, Dataset<?> rows, Codec<O> output, OutputMode mode, IntFunction<String> nameOfInput) {
        this.inputs = inputs;
        wiring = Wiring.of(rows);
        this.mode = mode;
        this.output = output;
        if (!rows.isStreaming()) {
            throw new IllegalArgumentException("The query gives a table, not a stream: it does not use its input.");
        }
        Trees.nodes(wiring.plan())
                .filter(node -> node.isStreaming() && node.children().isEmpty() && inputs.indexOfLeaf(node) < 0)
                .forEach(leaf -> {
                    throw new Refusal("The query reads a stream of its own, which no scenario can feed. Make it an"
                            + " input of the job: " + leaf.simpleString(5));
                });
        UnsupportedOperationChecker.checkForStreaming(wiring.plan(), mode);
        watermarkNames = wiring.watermarkNames(leaf -> nameOfInput.apply(inputs.indexOfLeaf(leaf)));
        deltaLogs = Trees.all(wiring.plan(), LogicalRelation.class)
                .flatMap(table -> table.relation() instanceof HadoopFsRelation files
                        ? Trees.list(files.location().rootPaths()).stream()
                        : Stream.empty())
                .map(root -> new File(root.toUri().getPath(), "_delta_log"))
                .filter(File::isDirectory)
                .toList();
        plan();
    }

    /** Spark reads a Delta table afresh for each batch. It lists other files once, as the wiring is called. */
    public void refreshTables() {
        if (!deltaLogs.isEmpty() && !tableVersions.equals(tableVersions())) {
            plan();
        }
    }

    private void plan() {
        tableVersions = tableVersions();
        IncrementalExecution execution = new IncrementalExecution(
                inputs.inline,
                Pipeline.withBatchTimes(wiring.plan()),
                mode,
                "file:/nowhere/" + run,
                run,
                run,
                0,
                Option.empty(),
                new OffsetSeqMetadata(0, 0, Map$.MODULE$.empty()),
                watermarks,
                false,
                new scala.collection.mutable.HashMap<>(),
                new scala.collection.mutable.HashMap<>(),
                CommandExecutionMode.ALL(),
                false);
        pipeline = new Pipeline(execution.executedPlan(), inputs);
        giveWatermarks = execution.WatermarkPropagationRule().rule();
    }

    /** Gives a stage's operators the watermarks that the propagator has for this batch. */
    public SparkPlan withWatermarks(SparkPlan stage, WatermarkPropagator propagator, long batch) {
        watermarks.to = propagator;
        watermarks.batch = batch;
        return withWatermarks(stage);
    }

    private SparkPlan withWatermarks(SparkPlan node) {
        return giveWatermarks.isDefinedAt(node) ? giveWatermarks.apply(node) : node.mapChildren(this::withWatermarks);
    }

    private List<Set<String>> tableVersions() {
        return deltaLogs.stream()
                .map(log -> Set.of(ArrayUtils.nullToEmpty(log.list())))
                .toList();
    }

    /** The plan is made once, as batch 0, so its rule must be led to the batch that is running. */
    private static final class Relay implements WatermarkPropagator {
        WatermarkPropagator to = WatermarkPropagator.noop();
        long batch;

        @Override
        public void propagate(long planned, SparkPlan plan, long watermark) {}

        @Override
        public long getInputWatermarkForLateEvents(long planned, long operator) {
            return to.getInputWatermarkForLateEvents(batch, operator);
        }

        @Override
        public long getInputWatermarkForEviction(long planned, long operator) {
            return to.getInputWatermarkForEviction(batch, operator);
        }

        @Override
        public void purge(long planned) {}
    }
}
