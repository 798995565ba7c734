package dev.statekit.jobs.stream;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Turns the first Ctrl-C or SIGTERM into a request, so that a job can stop its query, report and exit with 0. A second
 * one ends the JVM as usual. A shutdown hook would not do: Spark's own hook runs beside it and stops the context.
 */
public final class StopSignal implements AutoCloseable {
    private final Map<Object, Object> usualHandlers = new ConcurrentHashMap<>();
    private final Method handle;
    private volatile boolean received;

    /** {@code sun.misc.Signal} is exported for this use, but javac warns of it with no way to say so. */
    public StopSignal() throws ReflectiveOperationException {
        Class<?> signalType = Class.forName("sun.misc.Signal");
        Class<?> handlerType = Class.forName("sun.misc.SignalHandler");
        handle = signalType.getMethod("handle", signalType, handlerType);
        MethodHandle receive = MethodHandles.lookup().bind(this, "receive", MethodType.methodType(void.class));
        Object handler = MethodHandleProxies.asInterfaceInstance(
                handlerType, MethodHandles.dropArguments(receive, 0, signalType));
        for (String name : List.of("INT", "TERM")) {
            Object signal = signalType.getConstructor(String.class).newInstance(name);
            usualHandlers.put(signal, handle.invoke(null, signal, handler));
        }
    }

    public boolean received() {
        return received;
    }

    void receive() {
        received = true;
        close();
    }

    @Override
    public void close() {
        try {
            for (Map.Entry<Object, Object> usual : usualHandlers.entrySet()) {
                handle.invoke(null, usual.getKey(), usual.getValue());
            }
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot restore the JVM's signal handlers", e);
        }
    }
}
