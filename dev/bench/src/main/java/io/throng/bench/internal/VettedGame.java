package io.throng.bench.internal;

import io.throng.loadtest.internal.motion.Crowd;
import io.throng.loadtest.internal.scenario.CrowdGame;
import io.throng.loadtest.internal.scenario.Scenario;
import io.throng.model.ActorTypes;
import io.throng.model.ClientRpc;
import io.throng.model.Connection;
import io.throng.model.GameMode;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.ServerRpc;
import io.throng.model.ServerWorld;

/** A game whose players move themselves. The server vets the length of each move, and answers pings. */
final class VettedGame implements GameMode {
    static final Crowd CROWD = Scenario.FIELD.crowd(20_000, 1);

    /** More than a second of running, so that a move after some dropped writes is not taken for cheating. */
    private static final double MAX_STEP_METRES = 6;

    /** The world's thread only. */
    long movesAllowed;

    final class Walker extends MorpheusActor {
        final Movement movement = movement().clientAuthority().vet((from, to) -> {
            boolean isAllowed = from.position().distanceTo(to.position()) <= MAX_STEP_METRES;
            movesAllowed += isAllowed ? 1 : 0;
            return isAllowed;
        });
        final ClientRpc<Integer> pong = clientRpc("pong", Integer.class, number -> {});
        final ServerRpc<Integer> ping = serverRpc("ping", Integer.class, pong::call);
    }

    @Override
    public void declare(ActorTypes types) {
        types.player(Walker.class, Walker::new);
    }

    @Override
    public void join(ServerWorld world, Connection player) {
        CrowdGame.place(
                player.player(Walker.class).orElseThrow().movement,
                CROWD.motion(Integer.parseInt(player.playerData())));
    }
}
