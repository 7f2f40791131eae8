package io.throng.engine.internal.players;

import io.throng.engine.internal.actors.ServerActor;
import io.throng.model.Connection;
import io.throng.model.DisconnectReason;
import io.throng.model.MorpheusActor;
import io.throng.model.internal.admission.Ticket;
import io.throng.model.internal.messages.Mailbox;
import io.throng.model.internal.settings.TransferSettings;
import io.throng.model.internal.transfer.TransferEnd;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The engine's record of a connected player: identity, gateway, and progress in joining or leaving. */
public final class ClientConnection implements Connection {
    /** Why and when the server ended a connection. */
    record Farewell(DisconnectReason reason, String detail, long gameNs) {}

    public final Mailbox mailbox = new Mailbox();
    public final Outbound outbound;
    public final ConnectionFocus focus;
    public final TransferEnd transfers;

    public final MoveDeadline moveDeadline = new MoveDeadline();

    /** When the engine last had any input from this client. */
    public long heardNs;

    /** The actor that this client wrote last. The client will probably write it next too, so the engine prefetches it. */
    public @Nullable ServerActor lastWritten;

    /** For a client that has moved, the tick that tells its new gateway to admit it. Otherwise 0. */
    public int movedInOnTick;

    final ConnectionTable table;
    final List<PlayerGroup> groups = new ArrayList<>(0);

    Route route;
    Ticket ticket;
    boolean isOpen = true;
    boolean isAdmitted;
    boolean isSpectator;
    String clientVersion = "";

    /** How many orders to travel the client has had, less those that it has reported as refused. */
    int travels;

    /**
     * Whether a gateway still has this client. This stays true after {@link #isOpen} becomes false while the connection
     * <em>lingers</em>: that is, while the client receives the server's last calls.
     */
    boolean isRouted = true;

    /** Set when the server ends the connection and lets it linger. */
    @Nullable
    Farewell farewell;

    /** The admission or join that must wait until the same player's earlier connections have left. */
    @Nullable
    Runnable afterLeaves;

    @Nullable
    Object attachment;

    final MulticastCursor multicasts = new MulticastCursor();

    boolean hasSaidFarewell;
    boolean hasMoved;

    /** Whether the game's {@code leave} has run. */
    boolean hasLeft;

    /** Set once {@code join} has run, in a game that can be taken over. */
    boolean hasLostAttachment;

    /** The numbers of the client's calls that have run, and await the game's answer. */
    Set<Integer> awaitedCalls = Set.of();

    /** For {@link ConnectionJournal}: what the follower has of this connection. */
    ConnectionJournal.@Nullable Known journaled;

    private final int id;
    private final RoutedPump pump;
    private int sessionId;

    ClientConnection(ConnectionTable table, int id, Route route, int sessionId, Ticket ticket) {
        this.table = table;
        this.id = id;
        this.route = route;
        this.sessionId = sessionId;
        this.ticket = ticket;
        pump = new RoutedPump(route.pump(sessionId));
        heardNs = table.clock.inputNs();
        outbound = new Outbound(this, table);
        focus = new ConnectionFocus(this, table.guard, table.counters);
        TransferSettings settings = table.description.transfers();
        transfers = new TransferEnd(
                table.guard, table.counters, outbound::control, pump, settings.chunkBytes(), settings.cacheBytes());
        transfers.onStart(() -> table.onTransfer(this));
    }

    /** Casts a connection that an actor holds. On the server, every such connection is of this class. */
    public static ClientConnection of(Connection connection) {
        return (ClientConnection) connection;
    }

    @Override
    public int id() {
        return id;
    }

    /** The id by which the present gateway knows this client. */
    public int sessionId() {
        return sessionId;
    }

    @Override
    public String playerId() {
        return ticket.playerId();
    }

    @Override
    public String playerData() {
        return ticket.playerData();
    }

    @Override
    public String clientVersion() {
        return clientVersion;
    }

    @Override
    public boolean isSpectator() {
        return isSpectator;
    }

    /** The connection has been given a player's actor. */
    public void stopSpectating() {
        isSpectator = false;
        touch();
    }

    @Override
    public boolean isOpen() {
        return isOpen;
    }

    @Override
    public <T extends MorpheusActor> Optional<T> player(Class<T> type) {
        return table.actors.authoredBy(this).stream()
                .map(each -> each.actor)
                .filter(type::isInstance)
                .map(type::cast)
                .findFirst();
    }

    @Override
    public <T> Optional<T> attachment(Class<T> type) {
        if (hasLostAttachment) {
            throw new IllegalStateException(
                    "the attachment of " + this
                            + " would be lost in a takeover, so it lasts only until GameMode.join returns; copy what the game needs into server-only properties there");
        }
        return Optional.ofNullable(attachment).filter(type::isInstance).map(type::cast);
    }

    public int awaitedCalls() {
        return awaitedCalls.size();
    }

    public void setAwaited(int call, boolean isAwaited) {
        awaitedCalls = awaitedCalls.isEmpty() ? new LinkedHashSet<>() : awaitedCalls;
        if (isAwaited) {
            awaitedCalls.add(call);
        } else {
            awaitedCalls.remove(call);
        }
        touch();
    }

    /** Something has changed that another engine would need. */
    void touch() {
        table.journal.touch(this);
    }

    /** Whether the client has ever changed gateways. */
    public boolean hasMoved() {
        return hasMoved;
    }

    public boolean isRouted() {
        return isRouted;
    }

    /** The client's present gateway. */
    public Route route() {
        return route;
    }

    /** Whether this is the client's present gateway. Input for the client from any other gateway is ignored. */
    public boolean isAt(Route gateway) {
        return route.equals(gateway);
    }

    /** As {@link Mailbox#deliveryOfAll}, and also true once the connection has ended. */
    public BooleanSupplier deliveryOfAll() {
        BooleanSupplier isDelivered = mailbox.deliveryOfAll();
        return () -> !isOpen || isDelivered.getAsBoolean();
    }

    @Override
    public String toString() {
        return "connection " + id;
    }

    /** Moves the connection to another gateway. The old gateway is told, and its input for this client is ignored from now on. */
    void moveTo(Route next, int nextSessionId, Ticket nextTicket) {
        pump.moveTo(next.pump(nextSessionId));
        route.ended(this, DisconnectReason.CLOSED, "this client has moved to another gateway");
        route.released(this);
        route = next;
        sessionId = nextSessionId;
        ticket = nextTicket.withoutIntroduction();
        hasMoved = true;
        movedInOnTick = 0;
        touch();
        route.opened(this);
    }

    /** Whether the client should be sent this tick's messages. */
    boolean isListening() {
        return isRouted && !hasSaidFarewell;
    }

    /** If the server has ended the connection, tells the gateway so. Call this after sending the client's last messages. */
    void sayFarewell() {
        if (farewell != null && isListening()) {
            hasSaidFarewell = true;
            multicasts.last = table.multicasts.lastSerial();
            route.ended(this, farewell.reason, farewell.detail);
        }
    }
}
