package dev.statekit.lessons.timers;

import dev.statekit.specs.timers.TimerChecks;

class TimersTest extends TimerChecks {
    TimersTest() {
        super(new Timers());
    }
}
