package dev.statekit.harness.internals.job;

import dev.statekit.harness.internals.code.StaticFields;
import dev.statekit.harness.internals.refusal.Refusal;
import dev.statekit.harness.internals.value.Rows;
import dev.statekit.harness.scenario.Scenario;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A job as the engines, rules and reports see it. The public job types copy one for each setting and change the copy, so
 * its fields are never written once it is shared.
 */
public abstract class Definition<I, O> implements Cloneable {
    public static final Object NO_KEY = new Object();

    public String label = "";
    public Rows rows = Rows.DEFAULT;

    /** The key of an output row. Without it, scenarios cannot share a query. */
    public @Nullable Function<O, ?> outputKey;

    private @Nullable StaticFields staticFields;

    /** Whether each batch is one interval after the last, whatever the scenario's clock says. */
    public boolean runsAtIntervals() {
        return false;
    }

    /** Whether a move of the scenario's clock can make the job do something. */
    public boolean followsTheClock() {
        return false;
    }

    public Optional<EventTime<I>> eventTime() {
        return Optional.empty();
    }

    public final EventTime<I> requireEventTime() {
        return eventTime().orElseThrow(() -> new Refusal("This rule needs a job with a watermark."));
    }

    /** False for a job that is only wiring. */
    public abstract boolean runsInMemory();

    /** Whether the job has a wiring of its own, and not just a state function. */
    public abstract boolean isWired();

    public abstract boolean hasKey();

    /** An event's key, as {@link #identify} gives it. */
    public abstract Object keyOf(I event);

    /** A stand-in that is equal for two keys exactly when Spark takes them for one. */
    public abstract Object identify(@Nullable Object key);

    /** The keys that have initial state. */
    public abstract Set<?> initialKeys(Scenario<I> scenario);

    /** The classes whose static fields could hide state. */
    protected abstract List<Class<?>> code();

    /** For where the key only sorts events, and one that has none, or that the wiring would filter out, must not fail. */
    public final Object keyOrNone(I event) {
        try {
            return hasKey() ? keyOf(event) : NO_KEY;
        } catch (RuntimeException reportedIfSparkAsksToo) {
            return NO_KEY;
        }
    }

    public final Object keyOfRow(O row) {
        return identify(Objects.requireNonNull(outputKey).apply(row));
    }

    public final StaticFields staticFields() {
        if (staticFields == null) {
            staticFields = new StaticFields(code().toArray(Class<?>[]::new));
        }
        return staticFields;
    }

    protected void forgetWhatWasDerived() {
        staticFields = null;
    }

    /** The job's settings in a few words, for reports. */
    public String summary() {
        return label;
    }

    /** Likely causes to mention if the job breaks a rule, such as a field that Spark does not store. */
    public List<String> suspects() {
        return staticFields().suspects();
    }

    @SuppressWarnings("unchecked") // A clone has its original's class.
    public static <D extends Definition<?, ?>> D changed(D original, Consumer<D> change) {
        try {
            Definition<?, ?> copy = (Definition<?, ?>) original.clone();
            copy.forgetWhatWasDerived();
            change.accept((D) copy);
            return (D) copy;
        } catch (CloneNotSupportedException e) {
            throw new LinkageError("A definition is Cloneable", e);
        }
    }

    /** Initial state as a function of the keys that a scenario uses. */
    public static <K, S> Function<List<K>, Map<K, S>> forUsedKeys(Function<K, Optional<S>> stateOfKey) {
        return keys -> {
            Map<K, S> found = new LinkedHashMap<>();
            keys.forEach(key -> stateOfKey.apply(key).ifPresent(value -> found.put(key, value)));
            return found;
        };
    }
}
