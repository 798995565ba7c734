package dev.statekit.harness.internals.context;

import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.CallSite;
import scala.reflect.ClassTag;

/**
 * A context that can leave out what only a cluster needs. Cleaning closures, noting call sites and broadcasting are most
 * of a tiny plan's cost, and a thread that runs the plan itself needs none of them. For other threads it is plain Spark.
 */
public final class InlineContext extends SparkContext {
    private static final ThreadLocal<Boolean> INLINE = ThreadLocal.withInitial(() -> false);
    private static final CallSite NOWHERE = new CallSite("", "");
    private static final Configuration BARE = new Configuration(false);

    public InlineContext(SparkConf conf) {
        super(conf);
    }

    /** Builds RDDs that will never leave this thread. */
    public static <T> T inThisThread(Supplier<T> build) {
        INLINE.set(true);
        try {
            return build.get();
        } finally {
            INLINE.set(false);
        }
    }

    public static <T> Broadcast<T> handOver(T value, ClassTag<T> tag) {
        return new HandedOver<>(value, tag);
    }

    @Override
    public <F> F clean(F function, boolean checkSerializable) {
        return INLINE.get() ? function : super.clean(function, checkSerializable);
    }

    @Override
    public CallSite getCallSite() {
        return INLINE.get() ? NOWHERE : super.getCallSite();
    }

    @Override
    public Configuration hadoopConfiguration() {
        return INLINE.get() ? BARE : super.hadoopConfiguration();
    }

    @Override
    public <T> Broadcast<T> broadcast(T value, ClassTag<T> tag) {
        return INLINE.get() ? handOver(value, tag) : super.broadcast(value, tag);
    }

    @SuppressWarnings("serial") // It never leaves its thread.
    private static final class HandedOver<T> extends Broadcast<T> {
        private final T held;

        HandedOver(T held, ClassTag<T> tag) {
            super(0, tag);
            this.held = held;
        }

        @Override
        public T getValue() {
            return held;
        }

        @Override
        public void doUnpersist(boolean blocking) {}

        @Override
        public void doDestroy(boolean blocking) {}
    }
}
