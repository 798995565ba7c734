package dev.statekit.delta;

import java.lang.reflect.Field;
import org.apache.spark.sql.SparkSession;
import scala.Option;

/**
 * What a writer in another process would have to itself: a session, and Delta's cache of open tables. Delta locks a
 * cached table while it reads or commits, so a writer that is paused there would block every rival that shared it.
 */
final class Driver {
    private static final Field CACHE = cacheField();

    private final SparkSession session = LocalDelta.newSession();
    private Object cache = Option.empty();

    SparkSession session() {
        return session;
    }

    /** Swaps this driver's cache with the JVM's. One call puts it in place, and the next takes it out again. */
    void swapCache() {
        cache = replaceCache(cache);
    }

    /** Delta keeps a table for an hour, and with it a Spark that has long been stopped. */
    static void emptyTheJvmsCache() {
        replaceCache(Option.empty());
    }

    private static Object replaceCache(Object next) {
        try {
            Object previous = CACHE.get(null);
            CACHE.set(null, next);
            return previous;
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Field cacheField() {
        try {
            Field field = Class.forName("org.apache.spark.sql.delta.DeltaLog$").getDeclaredField("deltaLogCache");
            field.setAccessible(true);
            return field;
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("statekit-delta needs Delta 4.4, whose cache of tables it swaps", e);
        }
    }
}
