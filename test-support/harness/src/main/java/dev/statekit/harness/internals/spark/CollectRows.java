package dev.statekit.harness.internals.spark;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import scala.collection.Iterator;
import scala.reflect.ClassTag;
import scala.runtime.AbstractFunction2;

/** Collects with a named class: for each lambda in its own {@code collect}, Spark parses a large class file anew. */
final class CollectRows extends AbstractFunction2<TaskContext, Iterator<InternalRow>, InternalRow[]>
        implements Serializable {
    private static final long serialVersionUID = 1L;

    private CollectRows() {}

    static List<InternalRow> of(RDD<InternalRow> rows) {
        Object parts =
                rows.context().runJob(rows, new CollectRows(), ClassTag.<InternalRow[]>apply(InternalRow[].class));
        return Arrays.stream((InternalRow[][]) parts).flatMap(Arrays::stream).toList();
    }

    @Override
    public InternalRow[] apply(TaskContext task, Iterator<InternalRow> rows) {
        List<InternalRow> copies = new ArrayList<>();
        while (rows.hasNext()) {
            copies.add(rows.next().copy());
        }
        return copies.toArray(InternalRow[]::new);
    }
}
