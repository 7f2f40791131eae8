package io.throng.engine.internal.world;

import io.throng.model.Admission;
import io.throng.model.Connection;
import io.throng.model.DisconnectReason;
import io.throng.model.GameMode;
import io.throng.model.Timer;
import io.throng.model.internal.counters.Counter;
import io.throng.model.internal.limits.Ticket;
import io.throng.model.internal.messages.Reasons;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.agrona.collections.Int2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** The players: their joining and leaving, and the messages that go to them. */
public final class Connections {
    private static final Duration ADMISSION_LIMIT = Duration.ofSeconds(30);
    private static final int MAX_REASON_CHARS = 300;

    private final GameWorld world;
    private final GameMode game;
    private final Int2ObjectHashMap<ClientConnection> open = new Int2ObjectHashMap<>();
    private final List<ClientConnection> toFlush = new ArrayList<>();
    private final ArrayDeque<ClientConnection> leaving = new ArrayDeque<>();
    private final Set<ClientConnection> transferring = new LinkedHashSet<>();
    /** Those that the game has yet to decide on, too. */
    private final Map<Long, ClientConnection> byToken = new HashMap<>();

    private int lastId;

    Connections(GameWorld world, GameMode game) {
        this.world = world;
        this.game = game;
    }

    public void admit(Route route, int sessionId, Ticket ticket) {
        lastId = Math.incrementExact(lastId);
        var connection = new ClientConnection(world, lastId, route, sessionId, ticket);
        route.opened(connection);
        if (!mayAsk(connection)) {
            return;
        }
        byToken.put(ticket.tokenId(), connection);
        var request = new Request(connection);
        if (!world.guard.run(connection, () -> game.admit(world, request))) {
            failAdmission(connection);
        }
    }

    /** Ends a connection that the game is not even to be asked about. */
    private boolean mayAsk(ClientConnection connection) {
        Ticket ticket = connection.ticket;
        if (!ticket.world().equals(world.name())) {
            turnAway(
                    connection,
                    Counter.PLAYERS_WRONG_WORLD,
                    DisconnectReason.BAD_TOKEN,
                    "the token is for the world '" + ticket.world() + "', and this is '" + world.name() + "'");
        } else if (byToken.containsKey(ticket.tokenId())) {
            turnAway(
                    connection,
                    Counter.PLAYERS_TOKEN_IN_USE,
                    DisconnectReason.TOKEN_IN_USE,
                    Reasons.ofRefusal(DisconnectReason.TOKEN_IN_USE));
        } else if (byToken.size() >= world.limits.maxPlayers()) {
            turnAway(
                    connection,
                    Counter.PLAYERS_OVER_LIMIT,
                    DisconnectReason.FULL,
                    "the world is full; try again later");
        }
        return connection.isOpen;
    }

    private void turnAway(ClientConnection connection, Counter counter, DisconnectReason reason, String detail) {
        world.counters.add(counter);
        end(connection, reason, detail);
    }

    private void failAdmission(ClientConnection connection) {
        end(connection, DisconnectReason.REFUSED, "the game failed while admitting this player");
    }

    /** Closes a connection at once. The game hears of it on the next tick, since its own code may be running now. */
    public void end(ClientConnection connection, DisconnectReason reason, String detail) {
        if (connection.isOpen) {
            connection.isOpen = false;
            open.remove(connection.id());
            byToken.remove(connection.ticket.tokenId(), connection);
            connection.route.ended(connection, reason, detail);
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
        List.copyOf(transferring).forEach(connection -> connection.transfers.advance(world.timeNs()));
        transferring.removeIf(connection -> !connection.transfers.isBusy());
        while (!leaving.isEmpty()) {
            ClientConnection connection = leaving.remove();
            connection.transfers.close();
            world.guard.run(connection, () -> game.leave(world, connection));
            List.copyOf(connection.authored).forEach(world.actors::destroy);
        }
        toFlush.removeIf(connection -> !connection.outbound.flush());
    }

    private final class Request implements Admission {
        private final ClientConnection connection;
        private final Timer deadline;

        Request(ClientConnection connection) {
            this.connection = connection;
            deadline = world.after(ADMISSION_LIMIT, () -> refuse("the game did not decide on this player in time"));
        }

        @Override
        public String playerId() {
            return connection.playerId();
        }

        @Override
        public String playerData() {
            return connection.playerData();
        }

        @Override
        public void accept() {
            deadline.cancel();
            if (!connection.isOpen || connection.isAdmitted) {
                return;
            }
            connection.isAdmitted = true;
            open.put(connection.id(), connection);
            connection.route.admitted(connection);
            if (!world.guard.run(
                    connection, () -> world.withPlayerActor(connection, () -> game.join(world, connection)))) {
                failAdmission(connection);
            }
        }

        @Override
        public void refuse(String reason) {
            deadline.cancel();
            if (connection.isOpen && !connection.isAdmitted) {
                turnAway(
                        connection,
                        Counter.PLAYERS_REFUSED,
                        DisconnectReason.REFUSED,
                        reason.substring(0, Math.min(reason.length(), MAX_REASON_CHARS)));
            }
        }
    }
}
