package io.throng.engine.internal.players;

import io.throng.link.internal.batch.Delivery;
import io.throng.model.DisconnectReason;
import io.throng.model.internal.focus.FocusValue;
import io.throng.model.internal.messages.Reasons;
import io.throng.model.internal.transfer.Pump;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The gateway through which a client is reached. Numbered messages that a broken route loses are sent again from the outbox. */
public interface Route {
    /** The id of the gateway. */
    long gatewayId();

    /** A connection now uses this route, although the game may not have admitted it yet. */
    void opened(ClientConnection connection);

    void admitted(ClientConnection connection);

    /** {@code order} places the message among this tick's multicasts. A negative order puts it before the replayed ones too. */
    void send(ClientConnection connection, int order, boolean isReliable, byte[] message);

    /** Has the gateway sent, with this tick, the multicasts that the client may have missed. See {@link Replayer}. */
    void replay(ClientConnection connection);

    void focus(ClientConnection connection, FocusValue focus);

    /** Adds the client to a group or removes it. Group 0 removes the client from all its groups. */
    void member(ClientConnection connection, int order, int group, boolean isMember);

    /** Returns the pump that makes the gateway send transfer payloads to this client. */
    Pump pump(int sessionId);

    /**
     * Tells the gateway that the connection has ended. If the reason {@link Reasons#lingers lingers}, the gateway first
     * delivers the client's last calls.
     */
    void ended(ClientConnection connection, DisconnectReason reason, String detail);

    /**
     * Asks the gateway how it sends the actor in this slot to the client, as of the tick that is about to be published. The future
     * completes on the world's thread, with nothing if the gateway is not serving the client. A gateway may never answer, so the caller
     * must cancel the future when it gives up. Returns null if the gateway is not attached.
     */
    @Nullable
    CompletableFuture<Optional<Delivery>> explain(ClientConnection connection, int slot);

    /** Nothing more goes to this client by this route. */
    void released(ClientConnection connection);

    /**
     * The most bytes of missed multicasts of one kind to replay to one client. The bound lets the replays for all the gateway's
     * clients fit in its memory.
     */
    int maxReplayBytes();
}
