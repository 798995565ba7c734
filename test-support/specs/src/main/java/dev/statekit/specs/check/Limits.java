package dev.statekit.specs.check;

import java.io.Serializable;
import java.time.Duration;

/** How long one check may run. The limits are for endless loops, not for slow answers. */
public record Limits(Duration withoutSpark, Duration withSpark) implements Serializable {
    /** Far beyond what a check takes, since nothing is known of the machine. */
    public static final Limits DEFAULT = new Limits(Duration.ofSeconds(60), Duration.ofMinutes(15));

    public Duration of(GradedCheck check) {
        return check.needsSpark() ? withSpark : withoutSpark;
    }

    public Limits times(double factor) {
        return new Limits(Duration.ofMillis((long) (withoutSpark.toMillis() * factor)), Duration.ofMillis((long)
                (withSpark.toMillis() * factor)));
    }
}
