package io.throng.simulator.internal.stage;

import io.throng.testkit.internal.sim.SimGateway;

/** A gateway, and the faults that it is under. */
public final class Host {
    public final SimGateway gateway;
    public boolean isStalled;
    public boolean isCutFromEngine;
    /** Killed, or draining. */
    public boolean isLeaving;

    Host(SimGateway gateway) {
        this.gateway = gateway;
    }
}
