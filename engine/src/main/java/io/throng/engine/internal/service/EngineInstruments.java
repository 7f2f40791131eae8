package io.throng.engine.internal.service;

import io.throng.engine.internal.core.Engine;
import io.throng.engine.internal.takeover.RoleStatus;
import io.throng.engine.internal.world.GameWorld;
import io.throng.link.internal.readings.RecentRatio;
import io.throng.link.internal.readings.Timings;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Publishes readings from the world's thread, so that other threads can read them without waiting for it or delaying it. */
final class EngineInstruments {
    private static final long PERIOD_NS = 250_000_000;

    private final Engine engine;
    private final CheckpointWriter checkpoints;
    private final Timings ticks = new Timings();
    private final RecentRatio busy = new RecentRatio(0);
    private final RecentRatio ticksPerNs = new RecentRatio(0);
    private final long startNs;
    private long busyNs;
    private long ticksRun;
    private volatile @Nullable EngineReading latest;

    EngineInstruments(Engine engine, CheckpointWriter checkpoints, long nowNs) {
        this.checkpoints = checkpoints;
        this.engine = engine;
        startNs = nowNs;
    }

    /** Only a tick renews the reading, so it also goes stale if the thread that makes ticks has stalled. */
    void onTick(long workNs, long nowNs) {
        ticks.add(workNs);
        ticksRun++;
        busyNs += workNs;
        renew(nowNs);
    }

    /** Call this in place of {@link #onTick} while no ticks run, as on a standby. */
    void renew(long nowNs) {
        EngineReading last = latest;
        boolean isPrimary = engine.succession().isPrimary();
        // A change of role shows at once, since an engine that has been replaced makes no further reading.
        if (last == null
                || nowNs - last.atNs() >= PERIOD_NS
                || isPrimary != (last.role().role() == RoleStatus.Role.PRIMARY)) {
            GameWorld world = engine.world();
            latest = new EngineReading(
                    nowNs,
                    world.parts.limits.name(),
                    world.tick(),
                    world.parts.description.settings().tickHz(),
                    ticksPerNs.update(ticksRun, nowNs - startNs, nowNs) * 1e9,
                    busy.update(busyNs, nowNs - startNs, nowNs),
                    isPrimary ? world.actorCount() : 0,
                    isPrimary ? engine.gateways() : List.of(),
                    ticks.read(),
                    world.parts.counters.snapshot(),
                    world.parts.callCounts.read(),
                    checkpoints.trouble(),
                    engine.succession().status());
        }
    }

    /** Any thread. */
    @Nullable
    EngineReading latest() {
        return latest;
    }
}
