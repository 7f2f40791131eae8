package io.throng.simulator.internal.actions;

import io.throng.model.Payload;
import io.throng.model.Transfer;
import io.throng.model.Transfers;
import io.throng.simulator.internal.game.Pawn;
import io.throng.simulator.internal.stage.Move;
import io.throng.simulator.internal.stage.Player;
import io.throng.simulator.internal.stage.Stage;
import io.throng.simulator.internal.truth.Shipment;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;

/** Starts transfers in both directions, and cancels a few. */
public final class Shipping {
    private static final int MAX_UNDER_WAY = 8;

    private final Stage stage;
    private int shipped;

    public Shipping(Stage stage) {
        this.stage = stage;
    }

    public List<Move> moves() {
        return List.of(
                Move.on("download", 0.5, this::anyTrader, player -> ship(player, false, newBytes())),
                Move.on("upload", 0.5, this::anyTrader, player -> ship(player, true, newBytes())),
                Move.on("download-by-all", 0.15, this::anyTrader, first -> {
                    byte[] bytes = newBytes();
                    stage.present().stream().filter(this::canTrade).forEach(player -> ship(player, false, bytes));
                }));
    }

    private Optional<Player> anyTrader() {
        return stage.anyPlayer(this::canTrade);
    }

    private boolean canTrade(Player player) {
        return player.canAct()
                && player.openConnection().isPresent()
                && stage.truth.shipments().stream()
                                .filter(each -> each.player == player.number)
                                .count()
                        < MAX_UNDER_WAY;
    }

    /** Every payload is unique, since asking for a payload that is already under way returns the existing transfer. */
    private byte[] newBytes() {
        byte[] bytes = new byte[Integer.BYTES + stage.random.nextInt(stage.random.nextInt(4) == 0 ? 60_000 : 3000)];
        stage.random.nextBytes(bytes);
        return ByteBuffer.wrap(bytes).putInt(shipped++).array();
    }

    private void ship(Player player, boolean isUpload, byte[] bytes) {
        var shipment = new Shipment(player.number, isUpload, bytes);
        stage.truth.shipments().add(shipment);
        Transfers onServer = player.openConnection()
                .flatMap(connection -> connection.player(Pawn.class))
                .orElseThrow()
                .transfers();
        Transfers onClient = player.client().own(Pawn.class).orElseThrow().transfers();
        Payload payload = Payload.of(bytes);
        follow(shipment, (isUpload ? onClient : onServer).send(payload));
        Transfer receiving = (isUpload ? onServer : onClient)
                .receive(payload.id())
                .onDone(arrived -> shipment.received.add(arrived.toBytes()));
        follow(shipment, receiving);
        if (stage.random.nextInt(6) == 0) {
            stage.agenda.after(stage.random.nextInt(500), () -> {
                shipment.isCancelled = receiving.isActive();
                receiving.cancel();
            });
        }
    }

    private static void follow(Shipment shipment, Transfer end) {
        end.onDone(payload -> shipment.endings++).onFailed(failure -> {
            shipment.endings++;
            shipment.failures.add(failure);
        });
    }
}
