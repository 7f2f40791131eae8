package io.throng.simulator.internal.actions;

import static java.util.Objects.requireNonNull;

import io.throng.model.Connection;
import io.throng.model.Payload;
import io.throng.model.PayloadId;
import io.throng.model.ServerWorld;
import io.throng.model.Takeover;
import io.throng.model.Transfer;
import io.throng.model.Transfers;
import io.throng.simulator.internal.game.Pawn;
import io.throng.simulator.internal.game.RandomGame;
import io.throng.simulator.internal.stage.Invariant;
import io.throng.simulator.internal.stage.Move;
import io.throng.simulator.internal.stage.Player;
import io.throng.simulator.internal.stage.Stage;
import io.throng.simulator.internal.stage.Violation;
import io.throng.simulator.internal.truth.Shipment;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Starts transfers in both directions, and cancels a few. */
public final class Shipping implements Invariant {
    private static final int MAX_UNDER_WAY = 8;

    private final Stage stage;

    /** For each engine that has loaded the world, its ends of the transfers that were under way. */
    private final Map<Takeover, Map<Shipment, Transfer>> inherited = new HashMap<>();

    private final Runnable countInherited;
    private int shipped;

    public Shipping(Stage stage) {
        this.stage = stage;
        countInherited = stage.counts.checker("transfers-taken-over");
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

    /** A transfer's callbacks stay with the old engine, so the game adds them again. */
    @Override
    public void onTookOver(ServerWorld world, Takeover takeover) {
        Map<Shipment, Transfer> ends = new HashMap<>();
        inherited.put(takeover, ends);
        for (Connection connection : world.connections()) {
            for (Shipment shipment : stage.truth.shipments()) {
                if (shipment.player == RandomGame.sideOf(connection) && shipment.serversEnd != null) {
                    PayloadId id = shipment.serversEnd.id();
                    (shipment.isUpload ? takeover.receiving(connection) : takeover.sending(connection))
                            .stream()
                                    .filter(end -> end.id().equals(id))
                                    .forEach(end -> ends.put(shipment, followOnServer(shipment, end, world)));
                }
            }
        }
    }

    @Override
    public void onTakeover(Takeover takeover) {
        Map<Shipment, Transfer> ends = requireNonNull(inherited.remove(takeover));
        for (Shipment shipment : stage.truth.shipments()) {
            if (ends.containsKey(shipment)) {
                shipment.serversEnd = ends.get(shipment);
                countInherited.run();
            } else if (shipment.serversEnd != null) {
                if (stage.player(shipment.player).openConnection().isPresent()) {
                    throw new Violation("transfers", "the new engine does not have " + shipment);
                }
                // The game cannot ask for the transfers of a connection that has closed.
                shipment.serversEnd = null;
                onEnded(shipment, Transfer.Failure.DISCONNECTED);
            }
        }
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
        Transfer sending = (isUpload ? onClient : onServer).send(payload);
        Transfer receiving = (isUpload ? onServer : onClient).receive(payload.id());
        shipment.serversEnd = isUpload ? receiving : sending;
        followOnServer(shipment, shipment.serversEnd, stage.server());
        follow(shipment, isUpload ? sending : receiving, !isUpload, () -> true);
        if (stage.random.nextInt(6) == 0) {
            stage.agenda.after(stage.random.nextInt(500), () -> {
                if (isUpload) {
                    stage.timeline.whenServerCanAct(() -> cancel(shipment, shipment.serversEnd));
                } else {
                    cancel(shipment, receiving);
                }
            });
        }
    }

    private static void cancel(Shipment shipment, @Nullable Transfer end) {
        if (end != null) {
            shipment.isCancelled = end.isActive();
            end.cancel();
        }
    }

    private Transfer followOnServer(Shipment shipment, Transfer end, ServerWorld world) {
        return follow(shipment, end, shipment.isUpload, () -> {
            boolean counts = stage.timeline.hears(world);
            shipment.serversEnd = counts ? null : shipment.serversEnd;
            return counts;
        });
    }

    /** {@code onEnding} runs as this end hears the outcome, and says whether that counts. */
    private static Transfer follow(Shipment shipment, Transfer end, boolean isReceiver, BooleanSupplier onEnding) {
        return end.onDone(payload -> {
                    if (onEnding.getAsBoolean()) {
                        shipment.endings++;
                        if (isReceiver) {
                            shipment.received.add(payload.toBytes());
                        }
                    }
                })
                .onFailed(failure -> {
                    if (onEnding.getAsBoolean()) {
                        onEnded(shipment, failure);
                    }
                });
    }

    private static void onEnded(Shipment shipment, Transfer.Failure failure) {
        shipment.endings++;
        shipment.failures.add(failure);
    }
}
