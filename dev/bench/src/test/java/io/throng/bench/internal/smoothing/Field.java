package io.throng.bench.internal.smoothing;

import io.throng.arena.Arena;
import io.throng.arena.Figure;
import io.throng.arena.Player;
import io.throng.arena.Wanderer;
import io.throng.client.ThrongClient;
import io.throng.engine.internal.core.EngineSettings;
import io.throng.loadtest.internal.motion.Motion;
import io.throng.loadtest.internal.scenario.CrowdGame;
import io.throng.loadtest.internal.scenario.Scenario;
import io.throng.loadtest.internal.scenario.Workload;
import io.throng.model.Vector3;
import io.throng.model.internal.settings.Profile;
import io.throng.testkit.internal.network.Conditions;
import io.throng.testkit.internal.sim.SimClient;
import io.throng.testkit.internal.sim.Simulation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The {@code field} scenario on a simulated clock, with clients near its centre. It remembers each actor's true positions. */
final class Field {
    static final int ACTORS = 10_000;

    private static final int TICK_HZ = 30;

    final List<SimClient> clients = new ArrayList<>();

    private final Workload workload = new Workload(Scenario.FIELD, ACTORS, 1, 1, null);
    private final Simulation world = new Simulation(
            new CrowdGame(workload, Path.of("unused")), new EngineSettings(Profile.STANDARD.settings()), 1);
    private final List<Motion> motions = new ArrayList<>();
    private final List<Wanderer> wanderers = world.server().actors(Wanderer.class);

    /** By actor id, where it was on each of the last 64 ticks. */
    private final Map<Long, Vector3[]> past = new HashMap<>();

    Field(int clientCount, Conditions conditions) {
        for (int index = ACTORS; clients.size() < clientCount; index++) {
            Motion motion = workload.crowd().motion(index);
            if (Math.hypot(motion.x(), motion.y()) < 50) {
                motions.add(motion);
                clients.add(world.connect(
                        world.gateway(0), world.token("p" + index, Integer.toString(index)), new Arena(), conditions));
            }
        }
        world.runUntil(
                "all join",
                () -> clients.stream().allMatch(client -> client.client().state() == ThrongClient.State.PLAYING));
    }

    /** Runs one frame of 16 ms. Clients move as a tick begins. */
    void frame() {
        for (int step = 0; step < 4; step++) {
            int before = world.server().tick();
            world.step();
            if (world.server().tick() != before) {
                wanderers.forEach(this::remember);
                for (int i = 0; i < clients.size(); i++) {
                    Player avatar = clients.get(i).own(Player.class);
                    motions.get(i).advance(1.0 / TICK_HZ);
                    CrowdGame.place(avatar.movement, motions.get(i));
                    remember(avatar);
                }
            }
        }
    }

    /** An actor's true position at a time within the last two seconds. */
    Vector3 truth(long actorId, double time) {
        int tick = (int) (time * TICK_HZ);
        double share = time * TICK_HZ - tick;
        Vector3 from = past.get(actorId)[tick & 63];
        Vector3 to = past.get(actorId)[(tick + 1) & 63];
        return new Vector3(
                from.x() + share * (to.x() - from.x()),
                from.y() + share * (to.y() - from.y()),
                from.z() + share * (to.z() - from.z()));
    }

    private void remember(Figure figure) {
        past.computeIfAbsent(figure.id(), unused -> new Vector3[64])[
                        world.server().tick() & 63] =
                figure.movement.position();
    }
}
