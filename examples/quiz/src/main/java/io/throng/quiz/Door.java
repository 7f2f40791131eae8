package io.throng.quiz;

import io.throng.model.Connection;
import io.throng.model.ServerWorld;
import io.throng.tokens.Tokens;
import java.time.Duration;
import java.util.Optional;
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

    static void open(ServerWorld world, BinaryOperator<String> tokens) {
        world.load("door");
        Zone door = Zone.named(world, "door");
        world.every(
                Duration.ofMillis(250),
                () -> door.occupants().stream()
                        .filter(contestant -> !contestant.isLeaving)
                        .forEach(contestant -> send(world, contestant, tokens)));
    }

    static void turnBack(Contestant contestant) {
        if (contestant.isAlive()) {
            contestant.isLeaving = false;
            contestant.movement.teleport(0, 0, 0);
            contestant.notice.call("The door is shut. Please try again later.");
        }
    }

    private static void send(ServerWorld world, Contestant contestant, BinaryOperator<String> tokens) {
        contestant.isLeaving = true;
        Connection player = contestant.authoritativeClient().orElseThrow();
        String id = player.playerId();
        String data = player.playerData();
        // This waits behind the database's work, so the other world loads an account that has every sale and prize so
        // far.
        world.offload(Accounts.QUEUE, () -> tokens.apply(id, data), token -> world.travel(player, token), failure -> {
            Accounts.logFailure(failure);
            turnBack(contestant);
        });
    }
}
