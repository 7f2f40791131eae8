package io.throng.cli.internal;

import io.throng.model.ActorTypes;
import io.throng.model.Connection;
import io.throng.model.GameMode;
import io.throng.model.ServerWorld;
import io.throng.model.Takeover;

/** The {@link Bank} as a game that can be taken over. It has the same clients. */
public class Vault implements GameMode {
    /** A new build that fails at the last step of a handover. */
    public static final class Faulty extends Vault {
        @Override
        public void tookOver(ServerWorld world, Takeover takeover) {
            throw new IllegalStateException("the door is stuck");
        }
    }

    private final Bank bank = new Bank();

    @Override
    public void declare(ActorTypes types) {
        bank.declare(types);
    }

    @Override
    public boolean canBeTakenOver() {
        return true;
    }

    @Override
    public void start(ServerWorld world) {
        world.counter("openings", "Times that the vault has opened.").increment();
        addRoute(world);
    }

    @Override
    public void tookOver(ServerWorld world, Takeover takeover) {
        if (takeover.pause().isZero()) {
            throw new IllegalStateException("the pause leaves out the time that loading took");
        }
        addRoute(world);
    }

    @Override
    public void join(ServerWorld world, Connection player) {
        bank.join(world, player);
    }

    private static void addRoute(ServerWorld world) {
        world.adminGet(
                "visits",
                request ->
                        request.answer(world.gameState(Bank.Ledger.class).visits.get()));
    }
}
