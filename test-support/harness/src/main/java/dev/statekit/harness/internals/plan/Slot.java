package dev.statekit.harness.internals.plan;

import dev.statekit.harness.internals.context.InlineContext;
import java.util.List;
import org.apache.spark.Dependency;
import org.apache.spark.Partition;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.exchange.BroadcastExchangeExec;
import org.jspecify.annotations.Nullable;
import scala.collection.Iterator;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;
import scala.reflect.ClassTag;

/** Stands in a plan for one of its subtrees, and gives the rows that it was last handed. */
@SuppressWarnings("serial") // It never leaves its thread.
final class Slot extends SparkPlan {
    private final SparkPlan original;
    private final Seq<Attribute> output;
    private final Held rdd;
    private @Nullable Broadcast<Object> table;

    Slot(SparkPlan original) {
        this.original = original;
        output = original.output();
        rdd = new Held(sparkContext());
    }

    void fill(List<InternalRow> rows) {
        rdd.rows = rows;
    }

    @Override
    public RDD<InternalRow> doExecute() {
        return rdd;
    }

    /** A join that takes a stream's rows whole must be built anew for each batch. */
    boolean isBroadcastStream(boolean streaming) {
        return streaming && original instanceof BroadcastExchangeExec;
    }

    void forgetTable() {
        table = null;
    }

    @Override
    @SuppressWarnings("unchecked") // The join asks for the type that its own mode builds.
    public <T> Broadcast<T> doExecuteBroadcast() {
        if (table == null) {
            Object built = ((BroadcastExchangeExec) original).mode().transform(rdd.rows.toArray(InternalRow[]::new));
            table = InlineContext.handOver(built, ClassTag.Any());
        }
        return (Broadcast<T>) table;
    }

    @Override
    public Seq<Attribute> output() {
        return output;
    }

    @Override
    public Seq<SortOrder> outputOrdering() {
        return original.outputOrdering();
    }

    @Override
    public Seq<SparkPlan> children() {
        return Trees.seq(List.of());
    }

    @Override
    public SparkPlan withNewChildrenInternal(IndexedSeq<SparkPlan> none) {
        return this;
    }

    @Override
    public Object productElement(int index) {
        throw new IndexOutOfBoundsException(index);
    }

    @Override
    public int productArity() {
        return 0;
    }

    @Override
    public boolean canEqual(Object other) {
        return other instanceof Slot;
    }

    /** One partition of rows in this JVM. A query's inputs are such RDDs too, by which its plan's leaves are known. */
    static final class Held extends RDD<InternalRow> {
        private List<InternalRow> rows = List.of();

        Held(SparkContext context) {
            super(context, Trees.<Dependency<?>>seq(List.of()), ClassTag.apply(InternalRow.class));
        }

        @Override
        public Partition[] getPartitions() {
            return new Partition[] {() -> 0};
        }

        @Override
        public Iterator<InternalRow> compute(Partition partition, TaskContext task) {
            return CollectionConverters.asScala(rows.iterator());
        }
    }
}
