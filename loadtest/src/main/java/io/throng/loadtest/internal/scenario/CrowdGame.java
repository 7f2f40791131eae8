package io.throng.loadtest.internal.scenario;

import io.throng.arena.Arena;
import io.throng.arena.Player;
import io.throng.arena.Wanderer;
import io.throng.model.ActorTypes;
import io.throng.model.Connection;
import io.throng.model.GameMode;
import io.throng.model.Movement;
import io.throng.model.ServerWorld;
import io.throng.model.internal.memory.Prefetch;
import io.throng.replay.ReplaySettings;
import io.throng.replay.Replays;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** The arena's types under a workload, without its level. It moves the actors that bots do not, until it is frozen. */
public final class CrowdGame implements GameMode {
    private static final double CHURN_PER_SECOND = 0.01;
    private static final int PREFETCH_BATCH = 128;

    private record Mover(Wanderer wanderer, Movement movement, Motion motion) {}

    private final Arena arena;
    private final Workload workload;
    private final Crowd crowd;
    private final SplittableRandom random;
    private final List<Mover> movers = new ArrayList<>();
    private double churnOwed;
    private int replaced;
    private boolean isFrozen;

    /** Any bot may share a replay, and playback waits a minute for the last of them. */
    public CrowdGame(Workload workload, Path recordings) {
        arena = new Arena(0, new Replays(ReplaySettings.in(recordings).withDeadline(Duration.ofSeconds(60))));
        this.workload = workload;
        crowd = workload.crowd();
        random = new SplittableRandom(workload.seed());
    }

    /** The world's thread only. */
    public void freeze() {
        isFrozen = true;
    }

    @Override
    public void declare(ActorTypes types) {
        arena.declare(types);
    }

    @Override
    public void start(ServerWorld world) {

        for (int index = workload.bots(); index < workload.actors(); index++) {
            movers.add(spawn(world, index));
        }
    }

    /** A bot's token carries the index of its motion. */
    @Override
    public void join(ServerWorld world, Connection player) {
        int index = Integer.parseInt(player.playerData());
        Player avatar = player.player(Player.class).orElseThrow();
        Arena.enrol(avatar, player.playerId(), index);
        place(avatar.movement, crowd.motion(index));
    }

    @Override
    public void tick(ServerWorld world, double seconds) {
        if (isFrozen) {
            return;
        }
        for (int first = 0; first < movers.size(); first += PREFETCH_BATCH) {
            List<Mover> batch = movers.subList(first, Math.min(movers.size(), first + PREFETCH_BATCH));
            long prefetched = 0;
            for (Mover mover : batch) {
                prefetched += Double.doubleToRawLongBits(mover.motion.x() + mover.motion.yaw() + mover.movement.yaw())
                        + mover.wanderer.id();
            }
            Prefetch.keep(prefetched);
            for (Mover mover : batch) {
                mover.motion.advance(seconds);
                place(mover.movement, mover.motion);
            }
        }
        if (workload.scenario() == Scenario.CHURN) {
            for (churnOwed += CHURN_PER_SECOND * movers.size() * seconds; churnOwed >= 1; churnOwed--) {
                int victim = random.nextInt(movers.size());
                world.destroy(movers.get(victim).wanderer);
                movers.set(victim, spawn(world, workload.laterWanderer(replaced++)));
            }
        }
    }

    public static void place(Movement movement, Motion motion) {
        movement.moveTo(motion.x(), motion.y(), motion.z());
        movement.face(motion.yaw());
    }

    private Mover spawn(ServerWorld world, int index) {
        Motion motion = crowd.motion(index);
        Wanderer wanderer = world.spawn(Wanderer.class, spawned -> {
            Arena.enrol(spawned, "npc-" + index, index);
            place(spawned.movement, motion);
        });
        return new Mover(wanderer, wanderer.movement, motion);
    }
}
