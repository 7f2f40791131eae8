package io.throng.engine.internal.world;

import io.throng.model.Connection;
import io.throng.model.DisconnectReason;
import io.throng.model.GameMode;
import io.throng.model.internal.counters.Counter;
import io.throng.model.internal.limits.Ticket;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.agrona.collections.Int2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** The players: their joining and leaving, and the messages that go to them. */
public final class ConnectionTable {

    private static final int MAX_REASON_CHARS = 300;

    final Door door;

    private final GameWorld world;
    private final GameMode game;
    private final Int2ObjectHashMap<ClientConnection> open = new Int2ObjectHashMap<>();
    private final List<ClientConnection> toFlush = new ArrayList<>();
    private final ArrayDeque<ClientConnection> leaving = new ArrayDeque<>();
    private final Set<ClientConnection> transferring = new LinkedHashSet<>();

    private int lastId;

    ConnectionTable(GameWorld world, GameMode game) {
        this.world = world;
        this.game = game;
        door = new Door(world, game);
    }

    public void admit(Route route, int sessionId, Ticket ticket) {
        ClientConnection holder = door.holderOf(ticket);
        if (holder != null && ticket.attempt().follows(holder.ticket.attempt())) {
            world.counters.add(Counter.PLAYERS_RESUMED);
            holder.moveTo(route, sessionId, ticket);
            return;
        }
        lastId = Math.incrementExact(lastId);
        var connection = new ClientConnection(world, lastId, route, sessionId, ticket);
        route.opened(connection);
        door.onArrival(connection);
    }

    void onAdmitted(ClientConnection connection) {
        connection.isAdmitted = true;
        open.put(connection.id(), connection);
        connection.route.admitted(connection);
    }

    /** Checks the thread too. */
    ClientConnection own(Connection player) {
        world.guard.checkThread();
        if (player instanceof ClientConnection client) {
            return client;
        }
        throw new IllegalArgumentException(player + " is not one of the server's connections");
    }

    /** Closes a connection at once. The game hears of it on the next tick, since its own code may be running now. */
    public void end(ClientConnection connection, DisconnectReason reason, String detail) {
        if (connection.isOpen) {
            connection.isOpen = false;
            open.remove(connection.id());
            door.onEnded(connection, reason, shorten(detail));
            connection.route.ended(connection, reason, shorten(detail));
            if (connection.isAdmitted) {
                leaving.add(connection);
            }
        }
    }

    @Nullable
    ClientConnection find(int id) {
        return open.get(id);
    }

    List<Connection> list() {
        List<Connection> list = new ArrayList<>(open.values());
        list.sort(Comparator.comparingInt(Connection::id));
        return list;
    }

    void overflow(ClientConnection connection) {
        if (connection.isOpen) {
            world.counters.add(Counter.OUTBOX_OVERFLOWS);
            end(connection, DisconnectReason.OVERFLOW, "the server's calls piled up faster than this client took them");
        }
    }

    int budgetKbps() {
        return world.description().settings().budgetKbps();
    }

    void flushLater(ClientConnection connection) {
        toFlush.add(connection);
    }

    /** Has its transfers looked at on each tick, until it has none. */
    void onTransfer(ClientConnection connection) {
        transferring.add(connection);
    }

    void endTick() {
        if (!transferring.isEmpty()) {
            List.copyOf(transferring).forEach(connection -> connection.transfers.advance(world.timeNs()));
            transferring.removeIf(connection -> !connection.transfers.isBusy());
        }
        while (!leaving.isEmpty()) {
            ClientConnection connection = leaving.remove();
            connection.transfers.close();
            world.guard.run(connection, () -> game.leave(world, connection));
            List.copyOf(connection.groups).forEach(group -> group.remove(connection));
            List.copyOf(connection.authored).forEach(world.actors::destroy);
        }
        toFlush.removeIf(connection -> !connection.outbound.flush());
    }

    private static String shorten(String detail) {
        return detail.length() <= MAX_REASON_CHARS
                ? detail
                : detail.substring(
                        0, MAX_REASON_CHARS - (Character.isHighSurrogate(detail.charAt(MAX_REASON_CHARS - 1)) ? 1 : 0));
    }
}
