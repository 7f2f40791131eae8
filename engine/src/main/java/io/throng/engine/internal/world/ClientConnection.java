package io.throng.engine.internal.world;

import io.throng.model.Connection;
import io.throng.model.DisconnectReason;
import io.throng.model.Group;
import io.throng.model.MorpheusActor;
import io.throng.model.internal.hosting.ActorAccess;
import io.throng.model.internal.limits.Ticket;
import io.throng.model.internal.messages.ActorUpdates;
import io.throng.model.internal.messages.Exchange;
import io.throng.model.internal.messages.Messages;
import io.throng.model.internal.transfer.TransferEnd;
import io.throng.model.internal.transfer.TransferSettings;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A connected player, and the engine's end of its numbered exchange. */
public final class ClientConnection implements Connection {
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

    @Nullable
    ServerActor lastWritten;

    private int sessionId;
    private boolean hasMoved;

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
        callLimits = new CallLimits(world.timeNs());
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

    /** Tells a resynchronised gateway of this connection, and sends everything that its client may have missed. */
    public void replay() {
        if (!isAdmitted) {
            return;
        }
        route.admitted(this);
        focus.replay();
        route.member(this, 0, 0, false);
        groups.forEach(group -> route.member(this, 0, group.id, true));
        transfers.onBreak();
        if (hasMoved) {
            world.actors
                    .shared
                    .lingering()
                    .filter(actor -> actor.callsInFlight.isAnyTo(this))
                    .forEach(actor -> route.send(this, 0, true, departed(actor)));
        }
        exchange.replay();
        sendQueued(0);
        sendAck();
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
        route = next;
        sessionId = nextSessionId;
        ticket = nextTicket;
        hasMoved = true;
        route.opened(this);
        replay();
    }

    void sendQueued(int order) {
        for (byte[] message = exchange.poll(); message != null; message = exchange.poll()) {
            route.send(this, order, true, message);
        }
    }

    void sendAck() {
        byte[] ack = exchange.pollAck();
        if (ack != null && isOpen) {
            route.send(this, 0, true, ack);
        }
    }

    private byte[] departed(ServerActor actor) {
        var update = new ActorUpdates();
        update.update(
                actor.id(),
                new ActorUpdates.Image(actor.actorClass.id(), actor.roles(this), actor.values),
                null,
                property -> {
                    Group group = ActorAccess.get().groupOfProperty(actor.actor, property);
                    return group != null && group.contains(this);
                });
        return Messages.departed(actor.callsInFlight.lastTo(this), update.take().orElseThrow());
    }
}
