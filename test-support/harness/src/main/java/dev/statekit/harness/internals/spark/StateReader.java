package dev.statekit.harness.internals.spark;

import dev.statekit.harness.internals.codec.Codec;
import dev.statekit.harness.internals.codec.RowCodec;
import dev.statekit.harness.internals.refusal.Refusal;
import dev.statekit.harness.internals.value.Values;
import dev.statekit.harness.trace.StateEntry;
import dev.statekit.harness.trace.StateSnapshot;
import java.time.Instant;
import java.util.AbstractMap.SimpleImmutableEntry;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.types.DataTypeUtils;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.streaming.operators.stateful.StateStoreWriter;
import org.apache.spark.sql.execution.streaming.operators.stateful.flatmapgroupswithstate.FlatMapGroupsWithStateExec;
import org.apache.spark.sql.execution.streaming.operators.stateful.transformwithstate.TransformWithStateExec;
import org.apache.spark.sql.execution.streaming.operators.stateful.transformwithstate.TransformWithStateVariableInfo;
import org.apache.spark.sql.execution.streaming.operators.stateful.transformwithstate.timers.TimerStateUtils;
import org.apache.spark.sql.execution.streaming.state.ReadStateStore;
import org.apache.spark.sql.execution.streaming.state.StateStoreColFamilySchema;
import org.apache.spark.sql.execution.streaming.state.StateStoreIterator;
import org.apache.spark.sql.execution.streaming.state.StateStoreProvider;
import org.apache.spark.sql.execution.streaming.state.UnsafeRowPair;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;
import scala.runtime.BoxedUnit;

/** Reads what every operator of one query holds, batch after batch. */
public final class StateReader {
    private static final String ONLY_FAMILY = "default";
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

    public StateSnapshot read(SparkPlan plan, int batchId) {
        batch = batchId;
        writtenBefore = written;
        written = new HashMap<>();
        List<StateEntry> found = new ArrayList<>();
        entries = found;
        List<String> names = new ArrayList<>();
        boolean[] functionIsRead = {keys == null};
        plan.foreachUp(node -> {
            if (node instanceof StateStoreWriter operator) {
                String kind = node instanceof FlatMapGroupsWithStateExec
                        ? "flatMapGroupsWithState"
                        : NAMES.getOrDefault(operator.shortName(), operator.shortName());
                names.add(kind);
                int nth = Collections.frequency(names, kind);
                boolean own = !functionIsRead[0] && isKeyedAsTheJob(node);
                functionIsRead[0] |= own;
                read(operator, new Holder(nth == 1 ? kind : kind + " " + nth, own));
            }
            return BoxedUnit.UNIT;
        });
        return new StateSnapshot(() -> found);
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

    private void read(StateStoreWriter operator, Holder holder) {
        if (operator instanceof TransformWithStateExec transform) {
            var schemas = transform.getColFamilySchemas(false);
            StructType key = DataTypeUtils.fromAttributes(transform.groupingAttributes());
            var variables = CollectionConverters.asJava(transform.getStateVariableInfos())
                    .values();
            LoadedStores.forEach(
                    operator,
                    (provider, store) -> variables.forEach(variable ->
                            holder.readVariable(store, variable, key, schemas.apply(variable.stateName()))));
        } else if (operator instanceof FlatMapGroupsWithStateExec groups) {
            LoadedStores.forEach(operator, (provider, store) -> holder.readGroups(store, groups));
        } else {
            LoadedStores.forEach(operator, holder::readRows);
        }
    }

    /** A row as a value: its only field, or else the row. */
    private static @Nullable Object decode(InternalRow row, StructType schema) {
        Row decoded = (Row) CatalystTypeConverters.convertToScala(row, schema);
        return decoded.size() == 1 ? decoded.get(0) : decoded;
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
            drain(store.iterator(ONLY_FAMILY), (key, value) -> {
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

        void readRows(StateStoreProvider provider, ReadStateStore store) {
            String storeName = store.id().storeName();
            if (store.allColumnFamilyNames().exists(family -> !family.equals(ONLY_FAMILY))) {
                throw new Refusal("The harness cannot read " + name + " from column families. For a join, set"
                        + " spark.sql.streaming.join.stateFormatVersion to 2.");
            }
            // A join's other store only counts the rows of this one.
            if (!storeName.endsWith("keyToNumValues")) {
                String side = storeName.contains("-") ? storeName.substring(0, storeName.indexOf('-')) : "";
                StructType keySchema = LoadedStores.schema(provider, "keySchema");
                StructType type = LoadedStores.schema(provider, "valueSchema");
                boolean keysOnly = name.equals("dropDuplicates") || name.startsWith("dropDuplicates ");
                drain(
                        store.iterator(ONLY_FAMILY),
                        (key, value) -> add(
                                side,
                                key,
                                keySchema,
                                value,
                                () -> keysOnly ? null : decode(value, type),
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
                List<Object> row = List.of(name, part, key, stored);
                int since = writtenBefore.getOrDefault(row, batch);
                written.put(row, since);
                entries.add(new StateEntry(name, part, () -> decode(key, schema), value, size, since));
            }
        }
    }
}
