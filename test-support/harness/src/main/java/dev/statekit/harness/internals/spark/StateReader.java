package dev.statekit.harness.internals.spark;

import static dev.statekit.harness.internals.spark.StateRows.decode;
import static dev.statekit.harness.internals.spark.StateRows.withoutLast;

import dev.statekit.harness.internals.codec.Codec;
import dev.statekit.harness.internals.codec.RowCodec;
import dev.statekit.harness.internals.plan.Trees;
import dev.statekit.harness.internals.refusal.Refusal;
import dev.statekit.harness.internals.value.Values;
import dev.statekit.harness.trace.StateEntry;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.AbstractMap.SimpleImmutableEntry;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.catalyst.types.DataTypeUtils;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.execution.streaming.operators.stateful.StateStoreWriter;
import org.apache.spark.sql.execution.streaming.operators.stateful.StatefulOperator;
import org.apache.spark.sql.execution.streaming.operators.stateful.flatmapgroupswithstate.FlatMapGroupsWithStateExec;
import org.apache.spark.sql.execution.streaming.operators.stateful.transformwithstate.TransformWithStateExec;
import org.apache.spark.sql.execution.streaming.operators.stateful.transformwithstate.TransformWithStateVariableInfo;
import org.apache.spark.sql.execution.streaming.operators.stateful.transformwithstate.timers.TimerStateUtils;
import org.apache.spark.sql.execution.streaming.state.ReadStateStore;
import org.apache.spark.sql.execution.streaming.state.StateStoreColFamilySchema;
import org.apache.spark.sql.execution.streaming.state.StateStoreIterator;
import org.apache.spark.sql.execution.streaming.state.UnsafeRowPair;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** Reads what every operator of one query holds, batch after batch. */
public final class StateReader {
    private static final int TIME_SIZE = 8;
    private static final Map<String, String> NAMES = Map.of(
            "dedupe", "dropDuplicates",
            "dedupeWithinWatermark", "dropDuplicatesWithinWatermark",
            "stateStoreSave", "aggregate",
            "sessionWindowStateStoreSaveExec", "session_window",
            "symmetricHashJoin", "join",
            "globalLimit", "limit",
            "transformWithStateExec", "transformWithState");

    private final @Nullable Codec<?> keys;
    private final @Nullable Codec<?> state;
    private Map<List<Object>, Integer> writtenBefore = Map.of();
    private Map<List<Object>, Integer> written = Map.of();
    private List<StateEntry> entries = List.of();
    private int batch;

    /** The codecs are those of the job's own state function. Any other operator's state is given as rows. */
    public StateReader(@Nullable Codec<?> keys, @Nullable Codec<?> state) {
        this.keys = keys;
        this.state = state;
    }

    public List<StateEntry> read(SparkPlan plan, Stores stores, int batchId) {
        batch = batchId;
        writtenBefore = written;
        written = new HashMap<>();
        entries = new ArrayList<>();
        List<StatefulOperator> operators =
                Trees.all(plan, StatefulOperator.class).toList();
        boolean functionIsRead = keys == null;
        for (StateStoreWriter operator : writers(operators)) {
            boolean own = !functionIsRead && isKeyedAsTheJob((SparkPlan) operator);
            functionIsRead |= own;
            read(operator, stores, new Holder(name(operator, operators), own));
        }
        return entries;
    }

    public static Map<String, Long> dropped(SparkPlan plan) {
        return dropped(Trees.all(plan, StatefulOperator.class).toList());
    }

    /** How many rows each operator that has just run dropped as late, if it dropped any. */
    public static Map<String, Long> dropped(List<StatefulOperator> operators) {
        Map<String, Long> dropped = new LinkedHashMap<>(0);
        for (StatefulOperator operator : operators) {
            Option<SQLMetric> count = ((SparkPlan) operator).metrics().get("numRowsDroppedByWatermark");
            if (count.isDefined() && count.get().value() > 0) {
                dropped.merge(name(operator, operators), count.get().value(), Long::sum);
            }
        }
        return dropped;
    }

    /** From the inputs on. */
    private static List<StateStoreWriter> writers(List<StatefulOperator> operators) {
        return operators.stream()
                .filter(StateStoreWriter.class::isInstance)
                .map(StateStoreWriter.class::cast)
                .sorted(Comparator.comparingLong(each -> -each.stateInfo().get().operatorId()))
                .toList();
    }

    /** The second of a kind is numbered. An operator that only reads a store goes by the one that writes it. */
    private static String name(StatefulOperator operator, List<StatefulOperator> all) {
        List<String> kinds = new ArrayList<>();
        for (StateStoreWriter writer : writers(all)) {
            String kind = NAMES.getOrDefault(writer.shortName(), writer.shortName());
            kinds.add(kind);
            if (writer.stateInfo().get().operatorId()
                    == operator.stateInfo().get().operatorId()) {
                int nth = Collections.frequency(kinds, kind);
                return nth == 1 ? kind : kind + " " + nth;
            }
        }
        throw new IllegalStateException("Nothing writes the store of " + operator);
    }

    private boolean isKeyedAsTheJob(SparkPlan node) {
        Seq<Attribute> grouping = node instanceof FlatMapGroupsWithStateExec groups
                ? groups.groupingAttributes()
                : node instanceof TransformWithStateExec transform ? transform.groupingAttributes() : null;
        return grouping != null && fits(keys, DataTypeUtils.fromAttributes(grouping));
    }

    private static boolean fits(@Nullable Codec<?> codec, DataType type) {
        return codec != null && DataType.equalsStructurally(codec.encoder().schema(), type, true);
    }

    private void read(StateStoreWriter operator, Stores stores, Holder holder) {
        if (operator instanceof TransformWithStateExec transform) {
            var schemas = transform.getColFamilySchemas(false);
            StructType key = DataTypeUtils.fromAttributes(transform.groupingAttributes());
            var variables = CollectionConverters.asJava(transform.getStateVariableInfos())
                    .values();
            stores.forEach(
                    operator,
                    (store, keySchema, valueSchema) -> variables.forEach(variable ->
                            holder.readVariable(store, variable, key, schemas.apply(variable.stateName()))));
        } else if (operator instanceof FlatMapGroupsWithStateExec groups) {
            stores.forEach(operator, (store, keySchema, valueSchema) -> holder.readGroups(store, groups));
        } else {
            List<AggregateFunction> functions = StateRows.functionsOf((SparkPlan) operator);
            stores.forEach(operator, (store, key, value) -> holder.readRows(store, key, value, functions));
        }
    }

    /** The batch that wrote this row. */
    private int since(List<Object> row) {
        int since = writtenBefore.getOrDefault(row, batch);
        written.put(row, since);
        return since;
    }

    private static void drain(StateStoreIterator<UnsafeRowPair> pairs, BiConsumer<UnsafeRow, UnsafeRow> each) {
        try (pairs) {
            while (pairs.hasNext()) {
                UnsafeRowPair pair = pairs.next();
                each.accept(pair.key().copy(), pair.value().copy());
            }
        }
    }

    /** Adds one operator's entries; {@code own} if it is the job's state function. */
    private final class Holder {
        private final String name;
        private final boolean own;

        Holder(String name, boolean own) {
            this.name = name;
            this.own = own;
        }

        void readGroups(ReadStateStore store, FlatMapGroupsWithStateExec groups) {
            StructType keySchema = DataTypeUtils.fromAttributes(groups.groupingAttributes());
            StructType type =
                    (StructType) groups.stateManager().stateSchema().fields()[0].dataType();
            Codec<?> codec = own && fits(state, type) ? state : null;
            drain(store.iterator(Stores.ONLY_FAMILY), (key, value) -> {
                UnsafeRow held = value.getStruct(0, type.length());
                Supplier<@Nullable Object> decoded =
                        () -> held == null ? null : codec == null ? decode(held, type) : codec.fromRow(held);
                add("", key, keySchema, value, decoded, RowCodec.size(value, 0, type));
                if (value.numFields() > 1 && value.getLong(1) >= 0) {
                    add("timeout", key, keySchema, value, () -> Instant.ofEpochMilli(value.getLong(1)), 0);
                }
            });
        }

        /** The keys of maps and timers are pairs: the grouping key, then the entry's own key or the timer's time. */
        void readVariable(
                ReadStateStore store,
                TransformWithStateVariableInfo variable,
                StructType keySchema,
                StateStoreColFamilySchema schemas) {
            String part = variable.stateName();
            String kind = variable.stateVariableType().toString();
            if (kind.equals("TimerState") && TimerStateUtils.isTimerSecondaryIndexCF(part)) {
                return;
            }
            StructType stored = schemas.valueSchema();
            boolean expires = variable.ttlEnabled();
            drain(kind.equals("ListState") ? store.iteratorWithMultiValues(part) : store.iterator(part), (key, row) -> {
                if (kind.equals("TimerState")) {
                    UnsafeRow owner = key.getStruct(0, keySchema.length());
                    add("timer", owner, keySchema, key, () -> Instant.ofEpochMilli(key.getLong(1)), TIME_SIZE);
                    return;
                }
                StructType type = expires ? (StructType) stored.fields()[0].dataType() : stored;
                UnsafeRow value = expires ? row.getStruct(0, type.length()) : row;
                if (kind.equals("MapState")) {
                    StructType ownType =
                            (StructType) schemas.keySchema().fields()[1].dataType();
                    UnsafeRow ownKey = key.getStruct(1, ownType.length());
                    add(
                            part,
                            key.getStruct(0, keySchema.length()),
                            keySchema,
                            row,
                            () -> new SimpleImmutableEntry<>(decode(ownKey, ownType), decode(value, type)),
                            RowCodec.size(ownKey, ownType) + RowCodec.size(value, type));
                } else {
                    add(part, key, keySchema, row, () -> decode(value, type), RowCodec.size(value, type));
                }
            });
        }

        void readRows(ReadStateStore store, StructType keySchema, StructType type, List<AggregateFunction> functions) {
            String storeName = store.id().storeName();
            if (store.allColumnFamilyNames().exists(family -> !family.equals(Stores.ONLY_FAMILY))) {
                throw new Refusal("The harness cannot read " + name + " from column families. For a join, set"
                        + " spark.sql.streaming.join.stateFormatVersion to 2.");
            }
            if (storeName.endsWith("keyWithIndexToValue")) {
                // The last field of each is the join's own bookkeeping, which depends on the order of the rows.
                String side = storeName.substring(0, storeName.indexOf('-'));
                StructType joinKey = withoutLast(keySchema);
                StructType row = withoutLast(type);
                drain(
                        store.iterator(Stores.ONLY_FAMILY),
                        (key, value) -> entries.add(new StateEntry(
                                name,
                                side,
                                () -> decode(key, joinKey),
                                () -> decode(value, row),
                                RowCodec.size(value, row),
                                since(List.of(name, side, value)))));
            } else if (!storeName.endsWith("keyToNumValues")) {
                boolean expires = name.startsWith("dropDuplicatesWithinWatermark");
                boolean keysOnly = !expires && name.startsWith("dropDuplicates");
                drain(
                        store.iterator(Stores.ONLY_FAMILY),
                        (key, value) -> add(
                                "",
                                key,
                                keySchema,
                                value,
                                () -> expires
                                        ? "until "
                                                + Values.show(Instant.EPOCH.plus(value.getLong(0), ChronoUnit.MICROS))
                                        : keysOnly ? null : decode(value, type, functions),
                                RowCodec.size(key, keySchema) + (keysOnly ? 0 : RowCodec.size(value, type))));
            }
        }

        private void add(
                String part,
                UnsafeRow key,
                StructType schema,
                UnsafeRow stored,
                Supplier<@Nullable Object> value,
                int size) {
            if (own) {
                Object identity = Values.key(Objects.requireNonNull(keys).fromRow(key));
                entries.add(new StateEntry(name, part, () -> identity, value, size, -1));
            } else {
                int since = since(List.of(name, part, key, stored));
                entries.add(new StateEntry(name, part, () -> decode(key, schema), value, size, since));
            }
        }
    }
}
