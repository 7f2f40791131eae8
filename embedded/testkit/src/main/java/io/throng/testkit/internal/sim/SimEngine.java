package io.throng.testkit.internal.sim;

import io.throng.engine.internal.core.Engine;
import io.throng.engine.internal.takeover.RoleStatus;
import java.util.List;
import java.util.Optional;

/** One engine process in a {@link Simulation}, with methods that inject faults. */
public final class SimEngine {
    final String address;
    private final Engine engine;
    private final SimLines lines;
    private final SimArbiter arbiter;
    private boolean isDead;
    private boolean isPaused;

    SimEngine(String address, Engine engine, SimLines lines, SimArbiter arbiter) {
        this.address = address;
        this.engine = engine;
        this.lines = lines;
        this.arbiter = arbiter;
    }

    public Engine engine() {
        return engine;
    }

    /** The lines on which it follows another engine. */
    public SimLines lines() {
        return lines;
    }

    public SimArbiter arbiter() {
        return arbiter;
    }

    public RoleStatus status() {
        return engine.succession().status();
    }

    /** Why a follower has given up, if it has. */
    public Optional<String> failure() {
        return engine.succession()
                .leading()
                .handle((led, cause) ->
                        Optional.ofNullable(cause).map(Throwable::getCause).map(Throwable::getMessage))
                .getNow(Optional.empty());
    }

    /** Whether it has been killed. */
    public boolean isDead() {
        return isDead;
    }

    /** Crashes the engine. It sends and receives nothing more, and the offloaded work that it has not finished never runs. */
    public void kill() {
        isDead = true;
        lines.kill();
    }

    public boolean isPaused() {
        return isPaused;
    }

    /** A paused engine does nothing at all, as if stopped by a signal. What is sent to it waits. */
    public void setPaused(boolean paused) {
        isPaused = paused;
    }

    /** @param peers the lines of everything that may have sent this engine something */
    void run(List<SimLines> peers, long nowNs) {
        arbiter.advance();
        if (isDead || isPaused) {
            return;
        }
        if (!engine.inbox().hasTick()) {
            peers.forEach(peer -> peer.feed(this, nowNs));
        }
        engine.inbox().offerTicks(nowNs);
        // A simulation step runs at most one tick, even after a pause, so that a test sees every tick.
        if (engine.poll() && !engine.inbox().hasTick()) {
            engine.poll();
        }
        engine.succession().follow(nowNs);
    }
}
