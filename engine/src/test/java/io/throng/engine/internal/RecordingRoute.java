package io.throng.engine.internal;

import io.throng.base.internal.bits.BitReader;
import io.throng.engine.internal.players.ClientConnection;
import io.throng.engine.internal.players.Route;
import io.throng.link.internal.batch.Delivery;
import io.throng.model.DisconnectReason;
import io.throng.model.Payload;
import io.throng.model.internal.focus.FocusValue;
import io.throng.model.internal.messages.Mailbox;
import io.throng.model.internal.messages.Messages;
import io.throng.model.internal.transfer.Pump;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Stands in for a gateway, and records what the engine tells it about its clients. */
public final class RecordingRoute implements Route, Pump {
    /** Why each connection was ended. */
    public final Map<ClientConnection, DisconnectReason> endings = new HashMap<>();

    ClientConnection newest;

    private final Map<ClientConnection, List<Integer>> kinds = new HashMap<>();

    /** The {@link Messages} kinds that the client has been sent since the last call, in order. */
    public List<Integer> takeKinds(ClientConnection client) {
        return Objects.requireNonNullElse(kinds.remove(client), List.of());
    }

    @Override
    public long gatewayId() {
        return 1;
    }

    @Override
    public void opened(ClientConnection connection) {
        newest = connection;
    }

    @Override
    public void send(ClientConnection connection, int order, boolean isReliable, byte[] message) {
        kinds.computeIfAbsent(connection, unused -> new ArrayList<>())
                .add(new BitReader().wrap(message).readInt(8));
    }

    @Override
    public void ended(ClientConnection connection, DisconnectReason reason, String detail) {
        endings.put(connection, reason);
    }

    @Override
    public CompletableFuture<Optional<Delivery>> explain(ClientConnection connection, int slot) {
        return new CompletableFuture<>();
    }

    @Override
    public int maxReplayBytes() {
        return Mailbox.MAX_BYTES;
    }

    @Override
    public Pump pump(int sessionId) {
        return this;
    }

    @Override
    public void admitted(ClientConnection connection) {}

    @Override
    public void replay(ClientConnection connection) {}

    @Override
    public void focus(ClientConnection connection, FocusValue focus) {}

    @Override
    public void member(ClientConnection connection, int order, int group, boolean isMember) {}

    @Override
    public void released(ClientConnection connection) {}

    @Override
    public void start(int tag, Payload payload, int offset, int chunkBytes) {}

    @Override
    public void stop(int tag) {}
}
