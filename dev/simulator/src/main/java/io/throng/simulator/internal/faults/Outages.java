package io.throng.simulator.internal.faults;

import io.throng.simulator.internal.stage.Move;
import io.throng.simulator.internal.stage.Player;
import io.throng.simulator.internal.stage.Stage;
import io.throng.testkit.internal.sim.Interference;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** Periods in which a client's path carries nothing, in one direction or both. */
public final class Outages {
    private final Stage stage;

    public Outages(Stage stage) {
        this.stage = stage;
    }

    public List<Move> moves() {
        return List.of(
                Move.on("burst", 1, this::anyReachable, player -> cut(player, stage.random.nextInt(10, 300))),
                Move.on("client-partition", 0.25, this::anyReachable, player -> cut(player, durationMs(stage.random))));
    }

    /** How long any outage or stall lasts. Most end unnoticed, but one in ten is long enough for a client to time out. */
    static int durationMs(RandomGenerator random) {
        return random.nextInt(10) == 0
                ? random.nextInt(9000, 18_000)
                : random.nextInt(20, random.nextBoolean() ? 400 : 2500);
    }

    private Optional<Player> anyReachable() {
        return stage.anyPlayer(player -> !player.isCutOff);
    }

    private void cut(Player player, int durationMs) {
        int ways = stage.random.nextInt(3);
        Interference cut = (datagram, isToClient) -> ways == (isToClient ? 1 : 2);
        player.isCutOff = true;
        player.interferences.add(cut);
        stage.agenda.remedyAfter(durationMs, () -> {
            player.isCutOff = false;
            player.interferences.remove(cut);
        });
    }
}
