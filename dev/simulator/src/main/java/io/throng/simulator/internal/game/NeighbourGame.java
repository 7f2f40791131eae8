package io.throng.simulator.internal.game;

import io.throng.model.ActorTypes;
import io.throng.model.Admission;
import io.throng.model.GameMode;
import io.throng.model.ServerWorld;

/** The game of the world that players travel to. A player's id there is its number. */
public final class NeighbourGame implements GameMode {
    @Override
    public void declare(ActorTypes types) {
        types.player(Visitor.class, Visitor::new);
    }

    @Override
    public void admit(ServerWorld world, Admission request) {
        RandomGame.answer(world, request);
    }
}
