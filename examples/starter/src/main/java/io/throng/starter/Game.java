package io.throng.starter;

import io.throng.model.ActorTypes;
import io.throng.model.Admission;
import io.throng.model.Connection;
import io.throng.model.Disposable;
import io.throng.model.GameMode;
import io.throng.model.ServerWorld;
import io.throng.model.Takeover;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/** The game mode. Clients use only {@link #declare}, and the server runs the rest. */
public final class Game implements GameMode {
    static final int EXTRAS = 300;

    // A new engine cannot copy plain fields, so each is marked as safe to lose. Keep real state in a serverOnly()
    // property instead.
    @Disposable
    private final RandomGenerator random = new SplittableRandom(1);

    @Disposable
    private final List<Walker> extras = new ArrayList<>();

    @Override
    public void declare(ActorTypes types) {
        types.player(Walker.class, Walker::new);
    }

    /** Lets a new build or a standby take the running world over, while the players stay connected. */
    @Override
    public boolean canBeTakenOver() {
        return true;
    }

    /** Walkers that belong to no player, so that the first to join has company. */
    @Override
    public void start(ServerWorld world) {
        for (int i = 0; i < EXTRAS; i++) {
            extras.add(world.spawn(Walker.class, extra -> {
                extra.name.set("extra");
                extra.placeAtRandom(random);
            }));
        }
    }

    /** Runs in place of {@link #start} on an engine that has taken over. The walkers are all there already. */
    @Override
    public void tookOver(ServerWorld world, Takeover takeover) {
        world.actors(Walker.class).stream().filter(Walker::hasAuthority).forEach(extras::add);
    }

    /** Lets everyone in, as a spectator if they ask for that, as the viewer's Spectate button does. */
    @Override
    public void admit(ServerWorld world, Admission request) {
        if (request.playerData().equals(Admission.ASKS_TO_SPECTATE)) {
            request.asSpectator();
        }
        request.accept();
    }

    /** This runs for a spectator too, who has no walker. */
    @Override
    public void join(ServerWorld world, Connection player) {
        player.player(Walker.class).ifPresent(walker -> walker.name.set(player.playerId()));
    }

    @Override
    public void tick(ServerWorld world, double seconds) {
        extras.forEach(extra -> extra.stroll(random, seconds));
    }
}
