package io.throng.engine.internal.players;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.counters.Counter;
import io.throng.engine.internal.counters.EngineCounter;
import io.throng.engine.internal.journal.Journal;
import io.throng.model.Admission;
import io.throng.model.Connection;
import io.throng.model.DisconnectReason;
import io.throng.model.SecondLogin;
import io.throng.model.Timer;
import io.throng.model.internal.admission.Ticket;
import io.throng.model.internal.hosting.Timers;
import io.throng.model.internal.messages.Reasons;
import io.throng.model.internal.settings.WorldLimits;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decides who may join: by their token, the bans, their types and the room in the world, and then by asking the game. */
public final class Admissions {
    private static final Duration ADMISSION_LIMIT = Duration.ofSeconds(30);

    private static final String STOPPED = "the server has stopped";
    private static final String FORGOTTEN = "the engine no longer has this connection; join again";

    /**
     * @param timers for the deadline on the game's answer
     * @param keepsAttachments false if another engine may take over, which would not have them
     */
    public record Rules(
            WorldLimits limits, SecondLogin secondLogin, Bans bans, Timers timers, boolean keepsAttachments) {}

    private final ConnectionTable connections;
    private final Rules rules;
    private final PlayerHooks game;
    private final Introductions introductions;
    /** The open connections, including those that the game has yet to accept or refuse. */
    private final Map<Long, ClientConnection> byToken = new LinkedHashMap<>();

    /** Each player's connections, from their arrival until the game's {@code leave} has run for them. */
    private final Map<String, List<ClientConnection>> byPlayer = new HashMap<>();

    final Endings endings;

    private boolean isStopping;

    Admissions(ConnectionTable connections, Rules rules, PlayerHooks game, Journal journal) {
        endings = new Endings(journal);
        this.connections = connections;
        this.rules = rules;
        this.game = game;
        introductions = new Introductions(connections.description);
    }

    void onArrival(ClientConnection connection) {
        Ticket ticket = connection.ticket;
        connection.ticket = ticket.withoutIntroduction();
        String ban = rules.bans.reasonFor(ticket.playerId());
        Endings.Ending ending = endings.of(ticket.tokenId());
        if (!ticket.world().equals(rules.limits.name())) {
            turnAway(
                    connection,
                    EngineCounter.PLAYERS_WRONG_WORLD,
                    DisconnectReason.BAD_TOKEN,
                    "the token is for the world '" + ticket.world() + "', and this is '" + rules.limits.name() + "'");
        } else if (ban != null) {
            turnAway(connection, EngineCounter.PLAYERS_BANNED, DisconnectReason.BANNED, ban);
        } else if (byToken.containsKey(ticket.tokenId())) {
            turnAway(
                    connection,
                    EngineCounter.PLAYERS_TOKEN_IN_USE,
                    DisconnectReason.TOKEN_IN_USE,
                    Reasons.ofRefusal(DisconnectReason.TOKEN_IN_USE));
        } else if (ending != null && ticket.attempt().isBySameClientAs(ending.attempt())) {
            turnAway(connection, EngineCounter.RESUMES_TOO_LATE, ending.reason(), ending.detail());
        } else if (ticket.attempt().mustResume()) {
            turnAway(connection, EngineCounter.RESUMES_TOO_LATE, DisconnectReason.SERVER_GONE, FORGOTTEN);
        } else if (isStopping) {
            turnAway(connection, EngineCounter.PLAYERS_REFUSED, DisconnectReason.SERVER_GONE, STOPPED);
        } else if (rules.secondLogin == SecondLogin.REFUSE
                && !openConnectionsOf(ticket.playerId()).isEmpty()) {
            turnAway(
                    connection,
                    EngineCounter.PLAYERS_REFUSED,
                    DisconnectReason.REFUSED,
                    "this player is already in the world");
        } else {
            enterIfCompatible(connection, ticket);
        }
    }

    private void enterIfCompatible(ClientConnection connection, Ticket ticket) {
        Introductions.Verdict verdict = introductions.judge(ticket);
        String mismatch = verdict.mismatch();
        connection.clientVersion = verdict.version();
        if (mismatch == null) {
            enter(connection);
        } else {
            turnAway(connection, EngineCounter.PLAYERS_INCOMPATIBLE, DisconnectReason.INCOMPATIBLE, mismatch);
        }
    }

    /** Ends every connection, including those that the game has yet to accept or refuse, and refuses new ones. */
    public void closeForStop() {
        isStopping = true;
        List.copyOf(byToken.values())
                .forEach(connection -> connections.end(connection, DisconnectReason.SERVER_GONE, STOPPED));
    }

    /** Called once the game's {@code leave} has run for a connection, or when a connection ends before it joined. */
    void onLeft(ClientConnection connection) {
        List<ClientConnection> others = byPlayer.get(connection.playerId());
        if (others == null || !others.remove(connection)) {
            return;
        }
        if (others.isEmpty()) {
            byPlayer.remove(connection.playerId());
        }
        for (ClientConnection other : List.copyOf(others)) {
            Runnable next = other.afterLeaves;
            if (next != null) {
                afterLeaves(other, next);
            }
        }
    }

    @Nullable
    ClientConnection holderOf(Ticket ticket) {
        return byToken.get(ticket.tokenId());
    }

    void onEnded(ClientConnection connection, DisconnectReason reason, String detail) {
        if (byToken.remove(connection.ticket.tokenId(), connection)) {
            // A gateway does not say why it ended a session, so CLOSED here means that the reason is unknown.
            boolean isUnknown = reason == DisconnectReason.CLOSED;
            endings.add(
                    connection.ticket.tokenId(),
                    new Endings.Ending(
                            connection.ticket.attempt(),
                            isUnknown ? DisconnectReason.SERVER_GONE : reason,
                            isUnknown ? FORGOTTEN : detail));
        }
        if (!connection.isAdmitted) {
            onLeft(connection);
        }
    }

    /** Whether the game has yet to accept or refuse any player. */
    public boolean hasUndecided() {
        return byToken.values().stream().anyMatch(connection -> !connection.isAdmitted);
    }

    /** Takes on a connection that another engine admitted. */
    void restore(ClientConnection connection) {
        if (connection.isOpen) {
            byToken.put(connection.ticket.tokenId(), connection);
        }
        if (!connection.hasLeft) {
            byPlayer.computeIfAbsent(connection.playerId(), unused -> new ArrayList<>(1))
                    .add(connection);
        }
    }

    /** A new list of a player's open connections that the game has accepted, in order of arrival. */
    public List<Connection> joinedAs(String playerId) {
        List<Connection> joined = new ArrayList<>(1);
        for (ClientConnection connection : byPlayer.getOrDefault(playerId, List.of())) {
            if (connection.isOpen && connection.isAdmitted) {
                joined.add(connection);
            }
        }
        return joined;
    }

    public void kick(ClientConnection connection, String reason) {
        turnAway(connection, EngineCounter.PLAYERS_KICKED, DisconnectReason.KICKED, requireNonNull(reason, "reason"));
    }

    /** Adds a ban, and ends that player's connections. */
    public void ban(String playerId, String reason) {
        rules.bans.add(playerId, reason);
        openConnectionsOf(playerId)
                .forEach(connection ->
                        turnAway(connection, EngineCounter.PLAYERS_BANNED, DisconnectReason.BANNED, reason));
    }

    private void turnAway(ClientConnection connection, Counter counter, DisconnectReason reason, String detail) {
        if (connection.isOpen) {
            connections.counters.add(counter);
            connections.end(connection, reason, detail);
        }
    }

    private void enter(ClientConnection connection) {
        if (rules.secondLogin == SecondLogin.REPLACE) {
            for (ClientConnection first : openConnectionsOf(connection.playerId())) {
                turnAway(first, EngineCounter.PLAYERS_REPLACED, DisconnectReason.KICKED, Reasons.REPLACED);
            }
        }
        if (byToken.size() >= rules.limits.maxPlayers()) {
            turnAway(
                    connection,
                    EngineCounter.PLAYERS_OVER_LIMIT,
                    DisconnectReason.FULL,
                    "the world is full; try again later");
            return;
        }
        byToken.put(connection.ticket.tokenId(), connection);
        byPlayer.computeIfAbsent(connection.playerId(), unused -> new ArrayList<>(1))
                .add(connection);
        afterLeaves(connection, () -> {
            var request = new Request(connection);
            if (!connections.guard.run(connection, () -> game.admit(request))) {
                failAdmission(connection);
            }
        });
    }

    /**
     * Runs {@code next} once the game's {@code leave} has run for all this player's ended connections. A game can then
     * save a player on leaving before it loads the player on joining. If {@code connection} ends first, {@code next}
     * never runs.
     */
    private void afterLeaves(ClientConnection connection, Runnable next) {
        boolean mustWait =
                byPlayer.getOrDefault(connection.playerId(), List.of()).stream().anyMatch(other -> !other.isOpen);
        connection.afterLeaves = mustWait ? next : null;
        if (!mustWait && connection.isOpen) {
            next.run();
        }
    }

    private List<ClientConnection> openConnectionsOf(String playerId) {
        return byPlayer.getOrDefault(playerId, List.of()).stream()
                .filter(ClientConnection::isOpen)
                .toList();
    }

    private void failAdmission(ClientConnection connection) {
        turnAway(
                connection,
                EngineCounter.PLAYERS_REFUSED,
                DisconnectReason.REFUSED,
                "the game failed while admitting this player");
    }

    private final class Request implements Admission {
        private final ClientConnection connection;
        private final Timer deadline;
        private boolean isAnswered;

        Request(ClientConnection connection) {
            this.connection = connection;
            deadline = rules.timers.add(
                    ADMISSION_LIMIT, false, () -> turnDown("the game did not decide on this player in time"));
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
        public String clientVersion() {
            return connection.clientVersion;
        }

        @Override
        public Admission asSpectator() {
            checkUnanswered();
            connection.isSpectator = true;
            return this;
        }

        @Override
        public void accept() {
            answer();
            afterLeaves(connection, this::join);
        }

        @Override
        public void accept(Object attachment) {
            requireNonNull(attachment, "attachment");
            answer();
            connection.attachment = attachment;
            afterLeaves(connection, this::join);
        }

        @Override
        public void refuse(String reason) {
            requireNonNull(reason, "reason");
            answer();
            turnDown(reason);
        }

        private void answer() {
            deadline.cancel();
            checkUnanswered();
            isAnswered = true;
        }

        private void checkUnanswered() {
            if (isAnswered) {
                throw new IllegalStateException("the admission of " + connection + " has already been answered");
            }
        }

        private void turnDown(String reason) {
            turnAway(connection, EngineCounter.PLAYERS_REFUSED, DisconnectReason.REFUSED, reason);
        }

        private void join() {
            connections.onAdmitted(connection);
            if (!connections.guard.run(connection, () -> game.join(connection))) {
                failAdmission(connection);
            }
            if (!rules.keepsAttachments) {
                connection.attachment = null;
                connection.hasLostAttachment = true;
            }
        }
    }
}
