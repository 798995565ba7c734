package dev.statekit.alternatives.loginsessions;

import dev.statekit.specs.loginsessions.LoginSessionChecks;

class LoginSessionsTest extends LoginSessionChecks {
    LoginSessionsTest() {
        super(new LoginSessions());
    }
}
