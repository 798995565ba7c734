package dev.statekit.lessons.idletimeouts;

import dev.statekit.specs.idletimeouts.IdleTimeoutChecks;

class IdleTimeoutsTest extends IdleTimeoutChecks {
    IdleTimeoutsTest() {
        super(new IdleTimeouts());
    }
}
