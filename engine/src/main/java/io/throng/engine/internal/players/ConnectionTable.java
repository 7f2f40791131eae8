package io.throng.engine.internal.players;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.counters.Counters;
import io.throng.base.internal.limits.Timeouts;
import io.throng.engine.internal.actors.ActorTable;
import io.throng.engine.internal.clock.WorldClock;
import io.throng.engine.internal.counters.EngineCounter;
import io.throng.engine.internal.journal.Journal;
import io.throng.model.Connection;
import io.throng.model.DisconnectReason;
import io.throng.model.internal.admission.Ticket;
import io.throng.model.internal.counters.GameCounter;
import io.throng.model.internal.hosting.GameGuard;
import io.throng.model.internal.messages.Reasons;
import io.throng.model.internal.types.WorldDescription;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.agrona.collections.Int2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** The players: their joining and leaving, and the messages that go to them. */
public final class ConnectionTable {

    private static final int MAX_REASON_CHARS = 300;
    private static final int MAX_TOKEN_CHARS = 8192;

    public final Admissions admissions;
    public final MulticastLog multicasts;
    public final Replayer replayer = new Replayer(this);
    public final Groups groups = new Groups(this);
    public final ConnectionJournal journal;

    final WorldDescription description;
    final WorldClock clock;
    final ActorTable actors;
    final GameGuard guard;
    final Counters counters;

    private final PlayerHooks game;
    private final Int2ObjectHashMap<ClientConnection> open = new Int2ObjectHashMap<>();
    private final List<ClientConnection> toFlush = new ArrayList<>();
    private final ArrayDeque<ClientConnection> leaving = new ArrayDeque<>();
    /**
     * The connections that the server ended in this tick. They leave in the next tick, so that the last events that
     * their clients receive show the world as it was before they left.
     */
    private final List<ClientConnection> dismissed = new ArrayList<>();

    /** The lingering connections, by token: the server has ended them, but their gateways are still delivering the last calls. */
    private final Map<Long, ClientConnection> lingering = new LinkedHashMap<>();

    /** Made once, and not on every tick. */
    private final Supplier<Stream<ClientConnection>> listeners = this::openAndLingering;

    final Set<ClientConnection> transferring = new LinkedHashSet<>();

    int lastId;

    /** @param rules who may join */
    public ConnectionTable(
            WorldDescription description,
            WorldClock clock,
            ActorTable actors,
            Admissions.Rules rules,
            PlayerHooks game,
            Journal changes,
            GameGuard guard,
            Counters counters) {
        this.description = description;
        this.clock = clock;
        this.actors = actors;
        this.game = game;
        this.guard = guard;
        this.counters = counters;
        multicasts = new MulticastLog(changes);
        admissions = new Admissions(this, rules, game, changes);
        journal = new ConnectionJournal(this, changes);
    }

    /** A gateway has a client that wants to join, or to carry on with the connection that it had elsewhere. */
    public void admit(Route route, int sessionId, Ticket ticket) {
        ClientConnection holder = holderOf(ticket);
        if (holder != null && ticket.attempt().follows(holder.ticket.attempt())) {
            counters.add(EngineCounter.PLAYERS_RESUMED);
            holder.moveTo(route, sessionId, ticket);
            resend(holder);
            return;
        }
        lastId = Math.incrementExact(lastId);
        var connection = new ClientConnection(this, lastId, route, sessionId, ticket);
        route.opened(connection);
        admissions.onArrival(connection);
    }

    /** See {@link Resender}. */
    public void resend(ClientConnection connection) {
        if (connection.isAdmitted) {
            Resender.resend(connection, clock.nextOrder());
        }
    }

    public void travel(ClientConnection connection, String token) {
        if (token.isBlank() || token.length() > MAX_TOKEN_CHARS) {
            throw new IllegalArgumentException(
                    "text of " + token.length() + " characters is no connect token; mint one for the other world");
        }
        connection.travels++;
        connection.touch();
        connection.outbound.travel(token);
    }

    /** Passes on a client's report that the other world did not let it in, unless the client was sent nowhere. */
    public void onTravelRefused(ClientConnection connection, DisconnectReason reason, String detail) {
        if (connection.travels == 0) {
            counters.add(EngineCounter.INPUTS_MALFORMED);
            return;
        }
        connection.travels--;
        connection.touch();
        guard.run(connection, () -> game.travelRefused(connection, reason, shorten(detail)));
    }

    void onAdmitted(ClientConnection connection) {
        connection.isAdmitted = true;
        connection.multicasts.acknowledged = multicasts.lastSerial();
        open.put(connection.id(), connection);
        connection.touch();
        connection.route.admitted(connection);
    }

    /** Takes on a connection that another engine admitted. Call this in order of id. */
    void restore(ClientConnection connection) {
        if (connection.isOpen) {
            open.put(connection.id(), connection);
        } else if (!connection.hasLeft) {
            leaving.add(connection);
        }
        if (connection.isRouted) {
            connection.route.opened(connection);
        }
        if (connection.isRouted && connection.farewell != null) {
            lingering.put(connection.ticket.tokenId(), connection);
        }
        admissions.restore(connection);
    }

    /** Every admitted connection that is open, lingers, or has yet to leave. */
    Stream<ClientConnection> unfinished() {
        return Stream.of(open.values(), lingering.values(), leaving, dismissed)
                .flatMap(Collection::stream)
                .distinct();
    }

    /** Whether any client's call awaits the game's answer. */
    public boolean hasAwaitedCalls() {
        return open.values().stream().anyMatch(connection -> connection.awaitedCalls() > 0);
    }

    /** Throws unless this is one of the world's connections, and the caller is on the world's thread. */
    public ClientConnection own(Connection player) {
        guard.checkThread();
        if (player instanceof ClientConnection client && client.table.equals(this)) {
            return client;
        }
        throw new IllegalArgumentException(player + " is not one of the server's connections");
    }

    /**
     * Ends a connection from the server's side. The connection is closed at once, but the game's {@code leave} runs
     * later, since the caller may be the game's own code. For reasons such as a kick, the connection lingers so that
     * its client gets its last calls.
     */
    public void end(ClientConnection connection, DisconnectReason reason, String detail) {
        if (!connection.isAdmitted || !Reasons.lingers(reason)) {
            drop(connection, reason, detail);
        } else if (connection.isOpen) {
            close(connection, reason, detail);
            connection.farewell = new ClientConnection.Farewell(reason, shorten(detail), clock.gameNs());
            connection.outbound.wake();
            lingering.put(connection.ticket.tokenId(), connection);
            dismissed.add(connection);
        }
    }

    /** Ends a connection without sending it anything more, or releases one that was lingering. */
    public void drop(ClientConnection connection, DisconnectReason reason, String detail) {
        if (connection.isOpen) {
            close(connection, reason, detail);
            if (connection.isAdmitted) {
                leaving.add(connection);
            }
        }
        if (connection.isRouted) {
            connection.isRouted = false;
            connection.touch();
            connection.outbound.inFlight.releaseAll();
            lingering.remove(connection.ticket.tokenId(), connection);
            connection.route.ended(connection, reason, shorten(detail));
            connection.route.released(connection);
        }
    }

    /** Whether the game's {@code leave} has yet to run for any ended connection. */
    public boolean hasLeavers() {
        return !leaving.isEmpty() || !dismissed.isEmpty();
    }

    /** Whether any ended connection may still be receiving the server's last calls. */
    public boolean hasLingerers() {
        return !lingering.isEmpty();
    }

    /** The tick has been published. */
    public void onPublished() {
        multicasts.onPublished(listeners, clock.gameNs());
    }

    private Stream<ClientConnection> openAndLingering() {
        return Stream.concat(open.values().stream(), lingering.values().stream());
    }

    public @Nullable ClientConnection find(int id) {
        return open.get(id);
    }

    public List<Connection> list() {
        List<Connection> list = new ArrayList<>(open.values());
        list.sort(Comparator.comparingInt(Connection::id));
        return list;
    }

    void overflow(ClientConnection connection, String detail) {
        if (connection.isRouted) {
            counters.add(GameCounter.OUTBOX_OVERFLOWS);
            drop(connection, DisconnectReason.OVERFLOW, detail);
        }
    }

    void flushLater(ClientConnection connection) {
        toFlush.add(connection);
    }

    /** Advances the connection's transfers on each tick from now on, until it has none. */
    void onTransfer(ClientConnection connection) {
        transferring.add(connection);
        connection.touch();
    }

    /** Runs the game's {@code leave} for ended connections, and sends each client this tick's messages. */
    public void endTick() {
        if (!transferring.isEmpty()) {
            for (ClientConnection connection : List.copyOf(transferring)) {
                connection.transfers.advance(connection.heardNs);
                connection.touch();
            }
            transferring.removeIf(connection -> !connection.transfers.isBusy());
        }
        while (!leaving.isEmpty()) {
            ClientConnection connection = leaving.remove();
            connection.transfers.close();
            guard.run(connection, () -> game.leave(connection));
            List.copyOf(connection.groups).forEach(group -> group.remove(connection));
            List.copyOf(actors.authoredBy(connection)).forEach(actors::destroy);
            connection.hasLeft = true;
            connection.touch();
            admissions.onLeft(connection);
        }
        flushAll();
        if (!dismissed.isEmpty()) {
            leaving.addAll(dismissed);
            dismissed.clear();
        }
    }

    /** Keeps the connections that have more for the next tick. */
    private void flushAll() {
        int kept = 0;
        for (int i = 0; i < toFlush.size(); i++) {
            ClientConnection connection = toFlush.get(i);
            if (connection.outbound.flush()) {
                toFlush.set(kept++, connection);
            }
        }
        while (toFlush.size() > kept) {
            toFlush.remove(toFlush.size() - 1);
        }
    }

    /**
     * The connection that has this ticket's token. A lingering connection counts for only a limited time, or a kicked
     * client could keep watching the world by moving from one gateway to the next.
     */
    private @Nullable ClientConnection holderOf(Ticket ticket) {
        ClientConnection last = lingering.get(ticket.tokenId());
        boolean mayMove = last != null
                && ticket.attempt().isBySameClientAs(last.ticket.attempt())
                && clock.gameNs() - requireNonNull(last.farewell).gameNs() < Timeouts.LINGER_NS;
        return mayMove ? last : admissions.holderOf(ticket);
    }

    private void close(ClientConnection connection, DisconnectReason reason, String detail) {
        connection.isOpen = false;
        connection.touch();
        open.remove(connection.id());
        admissions.onEnded(connection, reason, shorten(detail));
    }

    public static String shorten(String detail) {
        return detail.length() <= MAX_REASON_CHARS
                ? detail
                : detail.substring(
                        0, MAX_REASON_CHARS - (Character.isHighSurrogate(detail.charAt(MAX_REASON_CHARS - 1)) ? 1 : 0));
    }
}
