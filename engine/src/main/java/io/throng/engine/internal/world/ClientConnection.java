package io.throng.engine.internal.world;

import io.throng.model.Connection;
import io.throng.model.DisconnectReason;
import io.throng.model.Group;
import io.throng.model.MorpheusActor;
import io.throng.model.internal.counters.Counter;
import io.throng.model.internal.hosting.ActorAccess;
import io.throng.model.internal.limits.Ticket;
import io.throng.model.internal.messages.ActorUpdates;
import io.throng.model.internal.messages.Exchange;
import io.throng.model.internal.messages.Messages;
import io.throng.model.internal.transfer.TransferEnd;
import io.throng.model.internal.transfer.TransferSettings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A connected player, and the engine's end of its numbered exchange. */
public final class ClientConnection implements Connection {
    record Farewell(DisconnectReason reason, String detail, long gameNs) {}

    final Exchange exchange = new Exchange();

    final Outbound outbound;
    final ConnectionFocus focus;
    final TransferEnd transfers;

    final CallLimits callLimits;
    /** The actors that it has authority over, oldest first. */
    final Set<ServerActor> authored = new LinkedHashSet<>();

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

    /** When the engine last had any input from it. */
    long heardNs;

    // Serials in the multicast log: the last that it has run, the last that it is owed, and the last that was dropped
    // while it was owed.
    long multicastsRun;
    long lastMulticastOwed = Long.MAX_VALUE;
    long lastMulticastDropped;

    @Nullable
    ServerActor lastWritten;

    private int sessionId;
    private boolean hasMoved;
    private boolean hasSaidFarewell;

    private final int id;
    private final GameWorld world;
    private final RoutedPump pump;

    ClientConnection(GameWorld world, int id, Route route, int sessionId, Ticket ticket) {
        this.id = id;
        this.world = world;
        pump = new RoutedPump(route.pump(sessionId));
        this.route = route;
        this.sessionId = sessionId;
        this.ticket = ticket;
        heardNs = world.inputNs;
        callLimits = new CallLimits(heardNs);
        outbound = new Outbound(this, world.connections);
        focus = new ConnectionFocus(this, world);
        TransferSettings settings = world.description().transfers();
        transfers = new TransferEnd(
                world.guard, world.counters, outbound::control, pump, settings.chunkBytes(), settings.cacheBytes());
        transfers.onStart(() -> world.connections.onTransfer(this));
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
        return authored.stream()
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

    /** Tells a resynchronised gateway of this connection, and sends everything that its client may have missed. */
    public void replay() {
        if (!isAdmitted) {
            return;
        }
        List<MulticastLog.Entry> missed = world.multicasts.owedTo(this, route.maxReplayBytes());
        if (missed == null) {
            world.connections.overflow(this, "this client missed more multicasts than the server keeps");
            return;
        }
        route.admitted(this);
        focus.replay();
        route.member(this, 0, 0, false);
        // From now on, since it may not have been a member when this tick's earlier calls were made.
        int order = world.changes.nextOrder();
        groups.forEach(group -> route.member(this, order, group.id, true));
        transfers.onBreak();
        if (hasMoved) {
            sendDeparted(missed);
        }
        missed.forEach(entry -> route.send(this, world.multicasts.orderOf(entry), true, entry.message()));
        world.counters.add(Counter.MULTICASTS_REPLAYED, missed.size());
        exchange.replay();
        sendQueued(0);
        // The acknowledgement waits for the tick's end, since some refusals may not have been sent yet.
        outbound.wake();
        if (hasSaidFarewell && farewell != null) {
            route.ended(this, farewell.reason, farewell.detail);
        }
    }

    /** As {@link Exchange#deliveryOfAll}, and also true once the connection has ended. */
    public BooleanSupplier deliveryOfAll() {
        BooleanSupplier isDelivered = exchange.deliveryOfAll();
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
        replay();
    }

    boolean isIn(GameWorld other) {
        return world.equals(other);
    }

    /** Whether this tick's messages are to go to it. */
    boolean isListening() {
        return isRouted && !hasSaidFarewell;
    }

    /** Follows the last of its messages, if the server has ended it. */
    void sayFarewell() {
        if (farewell != null && isListening()) {
            hasSaidFarewell = true;
            lastMulticastOwed = world.multicasts.lastSerial();
            route.ended(this, farewell.reason, farewell.detail);
        }
    }

    void sendQueued(int order) {
        for (byte[] message = exchange.poll(); message != null; message = exchange.poll()) {
            route.send(this, order, true, message);
        }
    }

    /** It goes last in its step, behind the refusals of the calls that it covers. */
    void sendAck() {
        byte[] ack = exchange.pollAck();
        if (ack != null) {
            route.send(this, Integer.MAX_VALUE, true, ack);
        }
    }

    /** A new gateway knows nothing of the destroyed actors that the calls to be replayed are on. */
    private void sendDeparted(List<MulticastLog.Entry> missed) {
        Map<ServerActor, Integer> lastMulticasts = new HashMap<>();
        missed.forEach(entry -> lastMulticasts.put(entry.actor(), (int) entry.serial()));
        world.actors
                .shared
                .lingering()
                .filter(actor -> actor.callsInFlight.isAnyTo(this) || lastMulticasts.containsKey(actor))
                .forEach(actor -> route.send(this, 0, true, departed(actor, lastMulticasts.getOrDefault(actor, 0))));
    }

    private byte[] departed(ServerActor actor, int lastMulticast) {
        var update = new ActorUpdates();
        update.update(
                actor.id(),
                new ActorUpdates.Image(actor.actorClass.id(), actor.roles(this), actor.values),
                null,
                property -> {
                    Group group = ActorAccess.get().groupOfProperty(actor.actor, property);
                    return group != null && group.contains(this);
                });
        return Messages.departed(
                actor.callsInFlight.lastTo(this), lastMulticast, update.take().orElseThrow());
    }
}
