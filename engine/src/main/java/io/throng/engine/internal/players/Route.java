package io.throng.engine.internal.players;

import io.throng.model.DisconnectReason;
import io.throng.model.internal.focus.FocusValue;
import io.throng.model.internal.messages.Reasons;
import io.throng.model.internal.transfer.Pump;

/** The way to a client: the gateway that holds it. What a broken route loses is replayed from the outbox. */
public interface Route {
    /** The game has yet to decide on it. */
    void opened(ClientConnection connection);

    void admitted(ClientConnection connection);

    /** {@code order} places the message among this tick's multicasts. */
    void send(ClientConnection connection, int order, boolean isReliable, byte[] message);

    void focus(ClientConnection connection, FocusValue focus);

    /** Group 0 takes it out of them all. */
    void member(ClientConnection connection, int order, int group, boolean isMember);

    /** Has the gateway send this client payloads. */
    Pump pump(int sessionId);

    /** Tells the gateway. It keeps the client for a moment if the reason {@link Reasons#lingers lingers}. */
    void ended(ClientConnection connection, DisconnectReason reason, String detail);

    /** Nothing more goes to this client by this route. */
    void released(ClientConnection connection);

    /** The most that the multicasts which one client has missed may take, so that all of its gateway's fit behind a snapshot. */
    int maxReplayBytes();
}
