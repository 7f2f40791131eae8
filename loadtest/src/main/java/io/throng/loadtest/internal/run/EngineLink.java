package io.throng.loadtest.internal.run;

import java.util.Locale;

/** How a load test's gateways reach its engine. */
public enum EngineLink {
    /** Through the engine's shared memory. */
    IPC,
    /** Over loopback, each with a media driver of its own, as they would from other machines. */
    UDP;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
