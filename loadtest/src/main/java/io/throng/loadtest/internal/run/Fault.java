package io.throng.loadtest.internal.run;

import java.util.Locale;

/** What the failover scenario does to a gateway. */
public enum Fault {
    /** SIGKILL. */
    KILL,
    /** SIGSTOP, and SIGCONT 15 s later. */
    STOP;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
