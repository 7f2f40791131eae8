package io.throng.loadtest.internal.run;

import java.util.Locale;

/** What the failover scenario does to a gateway, and the takeover scenario to the engine. */
public enum Fault {
    /** SIGKILL. */
    KILL,
    /** SIGSTOP, and SIGCONT 15 s later. */
    STOP;

    static final int STOP_SECONDS = 15;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
