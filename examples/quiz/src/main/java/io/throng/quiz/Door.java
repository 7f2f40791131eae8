package io.throng.quiz;

import io.throng.model.Connection;
import io.throng.model.ServerWorld;
import io.throng.tokens.Tokens;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;

/** Sends whoever steps into the door's zone to the other world. */
final class Door {
    private Door() {}

    /** Mints the other world's tokens, if the settings say where that world is. */
    static Optional<BinaryOperator<String>> tokens(Settings settings) {
        return settings.doorTo()
                .map(gateway -> Tokens.fromKeyFile(settings.doorKey())
                        .forWorld(settings.map().other().label())
                        .forGateways(gateway))
                .map(tokens -> tokens::mint);
    }

    /** A new engine calls this again, since the timer and the keys stay with the old one. */
    static void open(ServerWorld world, BinaryOperator<String> tokens) {
        world.load("door");
        Zone door = Zone.named(world, "door");
        world.disposableEvery(Duration.ofMillis(250), () -> {
            // A player waits for their payments, so that the other world loads an account that has every sale and prize
            // so far.
            Set<String> unsettled = world.gameState(Show.class).ledger.unsettledPlayers();
            door.occupants().stream()
                    .filter(contestant -> !contestant.isLeaving.get() && !unsettled.contains(contestant.playerId()))
                    .forEach(contestant -> send(world, contestant, tokens));
        });
    }

    static void turnBack(Contestant contestant) {
        if (contestant.isAlive()) {
            contestant.isLeaving.set(false);
            contestant.movement.teleport(0, 0, 0);
            contestant.notice.call("The door is shut. Please try again later.");
        }
    }

    private static void send(ServerWorld world, Contestant contestant, BinaryOperator<String> tokens) {
        Connection player = contestant.authoritativeClient().orElseThrow();
        world.travel(player, tokens.apply(player.playerId(), player.playerData()));
        contestant.isLeaving.set(true);
    }
}
