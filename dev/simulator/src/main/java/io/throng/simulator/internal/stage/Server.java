package io.throng.simulator.internal.stage;

import io.throng.engine.internal.takeover.Succession;
import io.throng.engine.internal.takeover.TakeoverSettings;
import io.throng.engine.internal.world.GameWorld;
import io.throng.simulator.internal.game.Build;
import io.throng.testkit.internal.sim.SimEngine;
import java.util.HashSet;
import java.util.Set;

/** An engine, and the faults that it is under. */
public final class Server {
    public final Build build;
    public final TakeoverSettings.Start start;
    public final SimEngine simulated;

    /** The gateways that cannot reach it. */
    public final Set<Host> cutHosts = new HashSet<>();

    /** Whether it is cut off from the other engines. */
    public boolean isCutOff;

    public boolean hasArbiterTrouble;

    /** Whether its process is on its way out. */
    public boolean isExiting;

    /** Whether the {@link Timeline} has kept its request for the next term from the arbiter. */
    boolean isKeptWaiting;

    Server(Build build, TakeoverSettings.Start start, SimEngine simulated) {
        this.build = build;
        this.start = start;
        this.simulated = simulated;
    }

    public GameWorld world() {
        return simulated.engine().world();
    }

    public boolean isKeptWaiting() {
        return isKeptWaiting;
    }

    public boolean isRunning() {
        return !simulated.isDead() && !isExiting;
    }

    Succession succession() {
        return simulated.engine().succession();
    }

    @Override
    public String toString() {
        return "the engine of the build " + build + " that started as " + start + " (" + simulated.status() + ")";
    }
}
