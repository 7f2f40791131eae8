package io.throng.simulator.internal.faults;

import io.throng.simulator.internal.stage.Move;
import io.throng.simulator.internal.stage.Stage;
import java.util.List;
import java.util.function.Consumer;

/** Periods in which a client or a gateway does nothing, or a client's game does not poll, while what is sent to it queues. */
public final class Stalls {
    private final Stage stage;

    public Stalls(Stage stage) {
        this.stage = stage;
    }

    public List<Move> moves() {
        return List.of(
                Move.on(
                        "client-stall",
                        0.3,
                        () -> stage.anyPlayer(player -> !player.isStalled),
                        player -> stall(stage, isStalled -> {
                            player.isStalled = isStalled;
                            player.simulated.setPaused(isStalled);
                        })),
                Move.on(
                        "client-busy",
                        0.2,
                        () -> stage.anyPlayer(player -> !player.isStalled && player.isPlaying()),
                        player -> stall(stage, isBusy -> {
                            player.isStalled = isBusy;
                            player.isBusy = isBusy;
                            player.simulated.setBusy(isBusy);
                        })),
                Move.on(
                        "gateway-stall",
                        0.15,
                        () -> stage.any(stage.hosts, host -> !host.isStalled),
                        host -> stall(stage, isStalled -> {
                            host.isStalled = isStalled;
                            host.gateway.setPaused(isStalled);
                        })));
    }

    static void stall(Stage stage, Consumer<Boolean> setStalled) {
        setStalled.accept(true);
        stage.agenda.remedyAfter(Outages.durationMs(stage.random), () -> setStalled.accept(false));
    }
}
