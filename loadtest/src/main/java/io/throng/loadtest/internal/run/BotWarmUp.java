package io.throng.loadtest.internal.run;

import io.throng.arena.Arena;
import io.throng.arena.Player;
import io.throng.base.internal.memory.Prefetch;
import io.throng.engine.internal.core.EngineSettings;
import io.throng.loadtest.internal.bots.Arrivals;
import io.throng.loadtest.internal.bots.Meter;
import io.throng.loadtest.internal.motion.Motion;
import io.throng.loadtest.internal.scenario.CrowdGame;
import io.throng.loadtest.internal.scenario.Scenario;
import io.throng.loadtest.internal.scenario.Workload;
import io.throng.model.internal.settings.ReplicationSettings;
import io.throng.testkit.internal.network.Conditions;
import io.throng.testkit.internal.sim.SimClient;
import io.throng.testkit.internal.sim.Simulation;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;

/**
 * Gets the client's code compiled before any bot connects, against a simulated world. Real players do not share one
 * cold JVM and its compiler with each other, and bots that did would report their own slowness as the server's.
 */
final class BotWarmUp {
    private static final int ACTORS = 2000;
    private static final int CLIENTS = 8;
    private static final long WARM_UP_NS = 6_000_000_000L;
    private static final int BYTES_PER_REPLICA_ACTOR = 1600;
    /** A game's own actors may be larger than the arena's, and may be replaced or shown again during the run. */
    private static final int BYTES_PER_OWN_GAME_ACTOR = 4000;

    private static final int BYTES_PER_SMOOTHED_ACTOR = 1000;
    private static final int BYTES_PER_BOT = 224 << 10;
    private static final long SPARE_BYTES = 256 << 20;
    private static final int LITTER_BYTES = 64 << 10;
    private static final long MAX_LITTER_BYTES = 1L << 30;
    private static final int BALLAST_BYTES = 64 << 20;

    private BotWarmUp() {}

    /**
     * Grows the heap to what the bots and their replicas will need. If it grew as they joined, each step would be a full
     * collection that stops every bot, for seconds in a large world.
     */
    static void reserveHeap(LoadSettings settings) {
        Workload workload = settings.workload();
        // A game's own light bots have replicas too.
        long replicas = settings.game() == null ? settings.fullBots() : workload.bots();
        int actorBytes = settings.game() == null ? BYTES_PER_REPLICA_ACTOR : BYTES_PER_OWN_GAME_ACTOR;
        long present = replicas * workload.actors() * actorBytes
                + (long) Math.min(settings.fullBots(), Meter.MAX_SMOOTHING_BOTS)
                        * workload.actors()
                        * BYTES_PER_SMOOTHED_ACTOR
                + (long) workload.bots() * BYTES_PER_BOT;
        // A bot that has left stays in the heap until a full collection.
        double replacedShare = workload.scenario() == Scenario.CHURN
                ? Arrivals.CHURN_PER_SECOND * (settings.warmUpSeconds() + settings.seconds())
                : 0;
        long bytes = Math.min(
                (long) (present * (1 + replacedShare)) + SPARE_BYTES,
                Runtime.getRuntime().maxMemory() / 2);
        Prefetch.keep(Arrays.hashCode(new byte[(int) (bytes / BALLAST_BYTES)][BALLAST_BYTES]));
        System.gc();
    }

    /**
     * Brings on a young collection, so that what the bots allocated as they joined is not moved while they are measured.
     * {@link System#gc} would compact every replica as well, which takes seconds in a large world.
     */
    static void collectYoung() {
        long before = collections();
        for (long bytes = 0; collections() == before && bytes < MAX_LITTER_BYTES; bytes += LITTER_BYTES) {
            Prefetch.keep(System.identityHashCode(new byte[LITTER_BYTES]));
        }
    }

    static void run(ReplicationSettings settings, Path recordings) {
        var workload = new Workload(Scenario.CHURN, ACTORS, CLIENTS, 1, null);
        var simulation = new Simulation(new CrowdGame(workload, recordings), new EngineSettings(settings), 1);
        Motion motion = workload.crowd().motion(0);
        var clients = new ArrayDeque<SimClient>();
        long endNs = System.nanoTime() + WARM_UP_NS;
        for (int joined = 0; System.nanoTime() - endNs < 0; joined++) {
            clients.add(simulation.connect(
                    simulation.gateway(0),
                    simulation.token("warm-up-" + joined, "0"),
                    new Arena(),
                    Conditions.PERFECT));
            if (clients.size() > CLIENTS) {
                simulation.remove(clients.remove());
            }
            for (int step = 0; step < 100; step++) {
                motion.advance(0.01);
                clients.forEach(client -> client.client()
                        .own(Player.class)
                        .ifPresent(avatar -> CrowdGame.place(avatar.movement, motion)));
                simulation.step();
            }
            clients.forEach(client -> client.client().own(Player.class).ifPresent(avatar -> avatar.ping.call(1)));
        }
    }

    private static long collections() {
        return ManagementFactory.getGarbageCollectorMXBeans().stream()
                .mapToLong(GarbageCollectorMXBean::getCollectionCount)
                .sum();
    }
}
