package io.throng.simulator.internal.actions;

import io.throng.model.DisconnectReason;
import io.throng.simulator.internal.editions.Edition;
import io.throng.simulator.internal.game.RandomGame;
import io.throng.simulator.internal.stage.Move;
import io.throng.simulator.internal.stage.Player;
import io.throng.simulator.internal.stage.Stage;
import java.util.List;

/** Has players join, be kept waiting or refused, and leave at any point. */
public final class Attendance {
    private final Stage stage;

    public Attendance(Stage stage) {
        this.stage = stage;
    }

    /** Connects a player who will be admitted at once. */
    public Player join() {
        return stage.connect("0");
    }

    public List<Move> moves() {
        return List.of(
                joining("join", 0.5, this::join),
                joining("join-slowly", 0.3, this::joinSlowly),
                joining("join-as-spectator", 0.25, () -> stage.connect(RandomGame.SPECTATOR).isSpectator = true),
                joining(
                        "join-incompatibly",
                        0.15,
                        () -> stage.connect("0", Edition.INCOMPATIBLE).excuses.add(DisconnectReason.INCOMPATIBLE)),
                joining(
                        "join-and-be-refused",
                        0.1,
                        () -> stage.connect(RandomGame.UNWELCOME).excuses.add(DisconnectReason.REFUSED)),
                joining("join-and-give-up", 0.2, () -> {
                    Player player = stage.random.nextBoolean() ? join() : joinSlowly();
                    stage.agenda.after(
                            stage.random.nextInt(stage.random.nextBoolean() ? 40 : 800), () -> leave(player));
                }),
                Move.on("leave", 0.2, () -> stage.anyPlayer(player -> !player.isStalled), this::leave)
                        .byClients());
    }

    private Move joining(String name, double perSecond, Runnable deed) {
        return new Move(name, perSecond, () -> {
                    boolean hasRoom = stage.present().size() <= stage.setup.players();
                    if (hasRoom) {
                        deed.run();
                    }
                    return hasRoom;
                })
                .byClients();
    }

    private Player joinSlowly() {
        return stage.connect(Integer.toString(stage.random.nextInt(1, 1500)));
    }

    private void leave(Player player) {
        player.excuses.add(DisconnectReason.CLOSED);
        stage.simulation.remove(player.simulated);
    }
}
