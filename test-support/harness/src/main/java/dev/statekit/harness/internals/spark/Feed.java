package dev.statekit.harness.internals.spark;

import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.streaming.runtime.MemoryStream;
import scala.collection.IterableOnce;
import scala.jdk.javaapi.CollectionConverters;

/** A streaming source that the driver fills. It forgets a batch once Spark has committed the next. */
public final class Feed<T> {
    private final MemoryStream<T> source;

    public Feed(SparkSession spark, Encoder<T> encoder) {
        source = MemoryStream.apply(spark, encoder);
    }

    public Dataset<T> stream() {
        return source.toDS();
    }

    /** Makes a batch due, even with no events. */
    public void add(List<T> events) {
        source.addData((IterableOnce<T>) CollectionConverters.asScala(events));
    }
}
