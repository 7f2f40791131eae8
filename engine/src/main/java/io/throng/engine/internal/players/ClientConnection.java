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
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A connected player: who it is, which gateway it has, and how far it has got in joining or leaving. */
public final class ClientConnection implements Connection {
    /** Why and when the server ended a connection. */
    record Farewell(DisconnectReason reason, String detail, long gameNs) {}

    public final Mailbox mailbox = new Mailbox();
    public final Outbound outbound;
    public final ConnectionFocus focus;
    public final TransferEnd transfers;

    /** When the engine last had any input from it. */
    public long heardNs;

    /** The actor that it will probably write next, which the engine fetches ahead. */
    public @Nullable ServerActor lastWritten;

    final ConnectionTable table;
    final List<PlayerGroup> groups = new ArrayList<>(0);

    Route route;
    Ticket ticket;
    boolean isOpen = true;
    boolean isAdmitted;

    /** Whether its gateway still has it. That outlasts {@link #isOpen} while the client takes the server's last calls. */
    boolean isRouted = true;

    /** Why the server has ended it, while it lingers. */
    @Nullable
    Farewell farewell;

    /** What the game is waiting to do for it, once the same player's earlier connections have left. */
    @Nullable
    Runnable afterLeaves;

    @Nullable
    Object attachment;

    // Serials in the multicast log: the last that it has run, the last that it is owed, and the last that was dropped
    // while it was owed.
    long multicastsRun;
    long lastMulticastOwed = Long.MAX_VALUE;
    long lastMulticastDropped;

    boolean hasSaidFarewell;

    private final int id;
    private final RoutedPump pump;
    private int sessionId;
    private boolean hasMoved;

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

    /** For a connection that an actor holds, which is always one of these. */
    public static ClientConnection of(Connection connection) {
        return (ClientConnection) connection;
    }

    @Override
    public int id() {
        return id;
    }

    /** Its gateway's name for it. */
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
        return Optional.ofNullable(attachment).filter(type::isInstance).map(type::cast);
    }

    /** Whether it has ever changed gateways. */
    public boolean hasMoved() {
        return hasMoved;
    }

    public boolean isRouted() {
        return isRouted;
    }

    /** Whether this is the gateway that it has now. No gateway may speak for another's clients. */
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

    /** Carries on through another gateway. The old one is told, and nothing more that it says counts. */
    void moveTo(Route next, int nextSessionId, Ticket nextTicket) {
        pump.moveTo(next.pump(nextSessionId));
        route.ended(this, DisconnectReason.CLOSED, "this client has moved to another gateway");
        route.released(this);
        route = next;
        sessionId = nextSessionId;
        ticket = nextTicket;
        hasMoved = true;
        route.opened(this);
    }

    /** Whether this tick's messages are to go to it. */
    boolean isListening() {
        return isRouted && !hasSaidFarewell;
    }

    /** Follows the last of its messages, if the server has ended it. */
    void sayFarewell() {
        if (farewell != null && isListening()) {
            hasSaidFarewell = true;
            lastMulticastOwed = table.multicasts.lastSerial();
            route.ended(this, farewell.reason, farewell.detail);
        }
    }
}
