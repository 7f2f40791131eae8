package io.throng.loadtest.internal.scenario;

import io.throng.arena.Arena;
import io.throng.arena.Player;
import io.throng.arena.Scoreboard;
import io.throng.arena.Show;
import io.throng.arena.Wanderer;
import io.throng.base.internal.memory.Prefetch;
import io.throng.loadtest.internal.motion.Crowd;
import io.throng.loadtest.internal.motion.Motion;
import io.throng.model.ActorTypes;
import io.throng.model.Connection;
import io.throng.model.Disposable;
import io.throng.model.GameMode;
import io.throng.model.Movement;
import io.throng.model.ServerWorld;
import io.throng.model.Takeover;
import io.throng.replay.ReplaySettings;
import io.throng.replay.Replays;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The arena's actor types, without its level file. The engine moves every actor that no bot moves. */
@Disposable // The movers are rebuilt in tookOver. The rest belongs to scenarios that do not change the engine.
public final class CrowdGame implements GameMode {
    private static final double CHURN_PER_SECOND = 0.01;
    private static final int PREFETCH_BATCH = 128;

    private static final String NAME_PREFIX = "npc-";

    private record Mover(Wanderer wanderer, Movement movement, Motion motion) {}

    private final Arena arena;
    private final Workload workload;
    private final Crowd crowd;
    private final SplittableRandom random;
    private final List<Mover> movers = new ArrayList<>();
    /** When each wave began, by its number. */
    private final List<Long> waveStartsNs = new ArrayList<>(List.of(0L));

    private double churnOwed;
    private int replaced;
    private @Nullable ShadowCrowd shadow;

    /** Any bot may share a replay, and playback waits a minute for the last of them. */
    public CrowdGame(Workload workload, Path recordings) {
        arena = new Arena(0, new Replays(ReplaySettings.in(recordings).withDeadline(Duration.ofSeconds(60))));
        this.workload = workload;
        crowd = workload.crowd();
        random = new SplittableRandom(workload.seed());
    }

    /** The world's thread only. */
    public List<Long> waveStartsNs() {
        return List.copyOf(waveStartsNs);
    }

    /** Has the next tick destroy a tenth of all actors, which are back a second later. Returns how many. The world's thread only. */
    public int blast(ServerWorld world) {
        int count = Math.min(movers.size(), workload.actors() / 10);
        world.disposableAfter(Duration.ZERO, () -> {
            for (int i = 0; i < count; i++) {
                Collections.swap(movers, random.nextInt(movers.size()), movers.size() - 1);
                world.destroy(movers.remove(movers.size() - 1).wanderer);
            }
            world.disposableAfter(Duration.ofSeconds(1), () -> {
                for (int i = 0; i < count; i++) {
                    movers.add(spawnReplacement(world));
                }
            });
        });
        return count;
    }

    @Override
    public void declare(ActorTypes types) {
        arena.declare(types);
    }

    @Override
    public boolean canBeTakenOver() {
        return true;
    }

    @Override
    public void start(ServerWorld world) {
        List<Motion> motions = firstMotions();
        for (int i = 0; i < motions.size(); i++) {
            movers.add(spawn(world, workload.bots() + i, motions.get(i)));
        }
        world.gameState(Scoreboard.class).keepScore(false);
        if (workload.scenario() == Scenario.CONCERT) {
            // This timer is due on the same ticks as the show's timer, and runs first.
            world.disposableEvery(
                    Duration.ofSeconds(Show.SECONDS_BETWEEN_WAVES), () -> waveStartsNs.add(System.nanoTime()));
            Show.start(world);
        }
    }

    /** On an engine that follows another: works the crowd's motion out up to a tick that the world has reached. Any thread. */
    public void follow(int tick, int tickHz) {
        shadow(tickHz).advanceTo(tick);
    }

    /** Each wanderer carries on along the same path as it would have on the old engine. */
    @Override
    public void tookOver(ServerWorld world, Takeover takeover) {
        List<Motion> motions = shadow(world.tickHz()).take(world.tick());
        for (Wanderer wanderer : world.actors(Wanderer.class)) {
            int index = Integer.parseInt(wanderer.name.get().substring(NAME_PREFIX.length()));
            Motion motion = index < workload.actors() ? motions.get(index - workload.bots()) : crowd.motion(index);
            movers.add(new Mover(wanderer, wanderer.movement, motion));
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
        for (int first = 0; first < movers.size(); first += PREFETCH_BATCH) {
            int end = Math.min(movers.size(), first + PREFETCH_BATCH);
            long prefetched = 0;
            for (int i = first; i < end; i++) {
                prefetched += movers.get(i).movement.isAttached() ? 1 : 0;
            }
            for (int i = first; i < end; i++) {
                prefetched += movers.get(i).wanderer.id();
            }
            for (int i = first; i < end; i++) {
                prefetched += Double.doubleToRawLongBits(movers.get(i).movement.yaw());
            }
            Prefetch.keep(prefetched);
            for (int i = first; i < end; i++) {
                Mover mover = movers.get(i);
                mover.motion.advance(seconds);
                place(mover.movement, mover.motion);
            }
        }
        if (workload.scenario().changesEngine()) {
            Heartbeat.beat(world);
        }
        if (workload.scenario() == Scenario.CHURN) {
            for (churnOwed += CHURN_PER_SECOND * movers.size() * seconds; churnOwed >= 1; churnOwed--) {
                int victim = random.nextInt(movers.size());
                world.destroy(movers.get(victim).wanderer);
                movers.set(victim, spawnReplacement(world));
            }
        }
    }

    public static void place(Movement movement, Motion motion) {
        movement.moveTo(motion.x(), motion.y(), motion.z());
        movement.face(motion.yaw());
    }

    /** Allocating all the motions at once puts them side by side in memory, and each tick reads them in order. */
    private List<Motion> firstMotions() {
        return IntStream.range(workload.bots(), workload.actors())
                .mapToObj(crowd::motion)
                .toList();
    }

    private synchronized ShadowCrowd shadow(int tickHz) {
        shadow = shadow == null ? new ShadowCrowd(firstMotions(), tickHz) : shadow;
        return shadow;
    }

    private Mover spawnReplacement(ServerWorld world) {
        int index = workload.laterWanderer(replaced++);
        return spawn(world, index, crowd.motion(index));
    }

    private Mover spawn(ServerWorld world, int index, Motion motion) {
        Wanderer wanderer = world.spawn(Wanderer.class, spawned -> {
            Arena.enrol(spawned, NAME_PREFIX + index, index);
            place(spawned.movement, motion);
        });
        return new Mover(wanderer, wanderer.movement, motion);
    }
}
