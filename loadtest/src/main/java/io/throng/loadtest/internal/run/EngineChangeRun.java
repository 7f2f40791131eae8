package io.throng.loadtest.internal.run;

import io.throng.base.internal.text.SetupException;
import io.throng.loadtest.internal.bots.Continuity;
import io.throng.loadtest.internal.bots.Meter;
import io.throng.loadtest.internal.bots.Roster;
import io.throng.loadtest.internal.bots.Swarm;
import io.throng.loadtest.internal.child.EngineChild;
import io.throng.loadtest.internal.report.Figures;
import io.throng.loadtest.internal.scenario.Heartbeat;
import io.throng.loadtest.internal.scenario.Scenario;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** Halfway through, hands the world over to a new engine, or kills or stops the engine so that its standby takes over. */
final class EngineChangeRun implements ScenarioRun {
    private static final int SETTLING_SECONDS = 4;
    private static final int PATIENCE_SECONDS = 90;

    private final Engines engines;
    private final Swarm swarm;
    private final LoadSettings settings;
    private final List<Continuity> watched;

    /** The actors that have to last. It is null for a user's game, which may destroy any actor. */
    private final @Nullable Set<Long> lasting;

    /** Counted from the start of the change. */
    private int second;

    private int secondsSettled;

    EngineChangeRun(Engines engines, Swarm swarm, LoadSettings settings) {
        this.engines = engines;
        this.swarm = swarm;
        this.settings = settings;
        second = -settings.seconds() / 2 - 1;
        boolean isArena = settings.game() == null;
        lasting = isArena ? new HashSet<>(List.of(engines.ask(EngineChild.SERVERS_ACTORS, "", Long[].class))) : null;
        if (lasting != null) {
            // Rogues are left out, since they are disconnected and come back with new avatars.
            lasting.addAll(swarm.ask(Roster::avatars));
        }
        watched = swarm.ask(bots -> bots.watchContinuity(isArena ? Heartbeat::count : world -> 0));
    }

    @Override
    public boolean poll() {
        boolean isHandover = settings.workload().scenario() == Scenario.HANDOVER;
        int wakeSecond = !isHandover && settings.fault() == Fault.STOP ? Fault.STOP_SECONDS : 0;
        if (++second == 0 && isHandover) {
            engines.beginHandover();
        } else if (second == 0) {
            engines.inject(settings.fault());
        } else if (second == wakeSecond) {
            engines.wake();
        } else if (second > wakeSecond && engines.isChangeOver()) {
            secondsSettled++;
        } else if (second > PATIENCE_SECONDS) {
            throw new SetupException("the first engine has not given its world up after " + PATIENCE_SECONDS
                    + " s; see the logs in " + settings.out());
        }
        return secondsSettled >= SETTLING_SECONDS;
    }

    @Override
    public Findings finish() {
        Set<Long> gone = lasting == null ? Set.of() : Set.of(engines.ask(EngineChild.GONE, lasting, Long[].class));
        return swarm.ask(bots -> judge(watched, lasting, gone, bots.meter()));
    }

    /** @param gone those of {@code lasting} that the new engine does not have */
    static Findings judge(List<Continuity> watched, @Nullable Set<Long> lasting, Set<Long> gone, Meter meter) {
        var gapsUs = new Histogram(3);
        watched.forEach(bot -> gapsUs.recordValue(bot.longestGapNs() / 1000));
        int reverted = watched.stream().mapToInt(Continuity::reverted).sum();
        Set<Long> lost = new HashSet<>(gone);
        if (lasting != null) {
            watched.forEach(bot -> bot.destroyed().filter(lasting::contains).forEach(lost::add));
        }
        List<String> failures = new ArrayList<>();
        if (!lost.isEmpty()) {
            failures.add(lost.size() + " actors were lost in the change of engine");
        }
        if (reverted > 0) {
            failures.add("full bots saw a tick or a value go back " + reverted + " times");
        }
        // The books count the calls that the engines ran. The answers to pings also show whether their effects have
        // lasted.
        if (meter.rpcsLost + meter.rpcsDuplicated > 0) {
            failures.add("the answers to pings show that " + meter.rpcsLost + " calls had no effect, and "
                    + meter.rpcsDuplicated + " had it twice");
        }
        var figures = new Figures.EngineChange(
                Figures.Percentiles.inSeconds(gapsUs), lasting == null ? null : Integer.valueOf(lost.size()), reverted);
        return new Findings(null, null, null, null, figures, failures);
    }
}
