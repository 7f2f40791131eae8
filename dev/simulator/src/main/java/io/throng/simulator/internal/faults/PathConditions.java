package io.throng.simulator.internal.faults;

import io.throng.simulator.internal.stage.Invariant;
import io.throng.simulator.internal.stage.Move;
import io.throng.simulator.internal.stage.Player;
import io.throng.simulator.internal.stage.Stage;
import io.throng.testkit.internal.network.Conditions;
import java.util.List;
import java.util.function.Supplier;

/** Steady loss, delay, reordering and duplication on a client's path. */
public final class PathConditions implements Invariant {
    private final Stage stage;
    private boolean isHealed;

    public PathConditions(Stage stage) {
        this.stage = stage;
        stage.agenda.atRest(() -> {
            isHealed = true;
            stage.players.forEach(player -> set(player, Conditions.PERFECT));
        });
    }

    public List<Move> moves() {
        return List.of(
                changing("loss", () -> new Conditions(stage.random.nextDouble(0.3), delayNs(), 0, 0)),
                changing("duplication", () -> new Conditions(0, delayNs(), 0, stage.random.nextDouble(0.5))),
                changing("reordering", () -> {
                    long delayNs = delayNs();
                    return new Conditions(0, delayNs, delayNs, 0);
                }),
                changing("loss-duplication-and-reordering", this::allAtOnce));
    }

    /** Half of the players connect under bad conditions, so that handshakes are tested too. */
    @Override
    public void onConnect(Player player) {
        if (!isHealed && stage.random.nextBoolean()) {
            set(player, allAtOnce());
        }
    }

    private Move changing(String name, Supplier<Conditions> next) {
        return Move.on(name, 0.25, stage::anyPlayer, player -> set(player, next.get()));
    }

    private static void set(Player player, Conditions conditions) {
        player.isLossy = conditions.loss() > 0;
        player.simulated.setConditions(conditions);
    }

    private Conditions allAtOnce() {
        long delayNs = delayNs();
        return new Conditions(
                stage.random.nextDouble(0.3), delayNs, stage.random.nextLong(delayNs), stage.random.nextDouble(0.2));
    }

    private long delayNs() {
        return stage.random.nextLong(1, stage.random.nextInt(5) == 0 ? 600_000_000 : 100_000_000);
    }
}
