package io.throng.engine.internal.world;

import static java.util.Objects.requireNonNull;

import io.throng.model.Admission;
import io.throng.model.DisconnectReason;
import io.throng.model.GameMode;
import io.throng.model.Timer;
import io.throng.model.internal.counters.Counter;
import io.throng.model.internal.limits.Attempt;
import io.throng.model.internal.limits.Ticket;
import io.throng.model.internal.messages.Reasons;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decides who may join: by their token, the bans and the room in the world, and then by asking the game. */
final class Door {
    private static final Duration ADMISSION_LIMIT = Duration.ofSeconds(30);

    private static final int ENDINGS_KEPT = 4096;
    private static final String FORGOTTEN = "the engine no longer has this connection; join again";

    private record Ending(Attempt attempt, DisconnectReason reason, String detail) {}

    private final GameWorld world;
    private final GameMode game;
    /** Those that the game has yet to decide on, too. */
    private final Map<Long, ClientConnection> byToken = new LinkedHashMap<>();

    /** By token. A client whose close was lost tries to resume, and is then told the true reason. */
    private final Map<Long, Ending> endings = new LinkedHashMap<>();

    private final Map<String, String> bans = new LinkedHashMap<>();

    Door(GameWorld world, GameMode game) {
        this.world = world;
        this.game = game;
    }

    void onArrival(ClientConnection connection) {
        Ticket ticket = connection.ticket;
        String ban = bans.get(ticket.playerId());
        Ending ending = endings.get(ticket.tokenId());
        if (!ticket.world().equals(world.name())) {
            turnAway(
                    connection,
                    Counter.PLAYERS_WRONG_WORLD,
                    DisconnectReason.BAD_TOKEN,
                    "the token is for the world '" + ticket.world() + "', and this is '" + world.name() + "'");
        } else if (ban != null) {
            turnAway(connection, Counter.PLAYERS_BANNED, DisconnectReason.BANNED, ban);
        } else if (byToken.containsKey(ticket.tokenId())) {
            turnAway(
                    connection,
                    Counter.PLAYERS_TOKEN_IN_USE,
                    DisconnectReason.TOKEN_IN_USE,
                    Reasons.ofRefusal(DisconnectReason.TOKEN_IN_USE));
        } else if (ending != null && ticket.attempt().isBySameClientAs(ending.attempt)) {
            turnAway(connection, Counter.RESUMES_TOO_LATE, ending.reason, ending.detail);
        } else if (ticket.attempt().mustResume()) {
            turnAway(connection, Counter.RESUMES_TOO_LATE, DisconnectReason.SERVER_GONE, FORGOTTEN);
        } else if (byToken.size() >= world.limits.maxPlayers()) {
            turnAway(
                    connection,
                    Counter.PLAYERS_OVER_LIMIT,
                    DisconnectReason.FULL,
                    "the world is full; try again later");
        } else {
            byToken.put(ticket.tokenId(), connection);
            var request = new Request(connection);
            if (!world.guard.run(connection, () -> game.admit(world, request))) {
                failAdmission(connection);
            }
        }
    }

    @Nullable
    ClientConnection holderOf(Ticket ticket) {
        return byToken.get(ticket.tokenId());
    }

    void onEnded(ClientConnection connection, DisconnectReason reason, String detail) {
        if (byToken.remove(connection.ticket.tokenId(), connection)) {
            // That is all the engine is told when a gateway ends a session.
            boolean isUnknown = reason == DisconnectReason.CLOSED;
            endings.put(
                    connection.ticket.tokenId(),
                    new Ending(
                            connection.ticket.attempt(),
                            isUnknown ? DisconnectReason.SERVER_GONE : reason,
                            isUnknown ? FORGOTTEN : detail));
            if (endings.size() > ENDINGS_KEPT) {
                endings.remove(endings.keySet().iterator().next());
            }
        }
    }

    void ban(String playerId, String reason) {
        bans.put(requireNonNull(playerId, "playerId"), requireNonNull(reason, "reason"));
        world.persistence.onBansChanged();
        byToken.values().stream()
                .filter(connection -> connection.playerId().equals(playerId))
                .toList()
                .forEach(connection -> turnAway(connection, Counter.PLAYERS_BANNED, DisconnectReason.BANNED, reason));
    }

    void unban(String playerId) {
        bans.remove(playerId);
        world.persistence.onBansChanged();
    }

    Map<String, String> bans() {
        return new LinkedHashMap<>(bans);
    }

    void turnAway(ClientConnection connection, Counter counter, DisconnectReason reason, String detail) {
        if (connection.isOpen) {
            world.counters.add(counter);
            world.connections.end(connection, reason, detail);
        }
    }

    private void failAdmission(ClientConnection connection) {
        turnAway(
                connection,
                Counter.PLAYERS_REFUSED,
                DisconnectReason.REFUSED,
                "the game failed while admitting this player");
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
            world.connections.onAdmitted(connection);
            if (!world.guard.run(
                    connection, () -> world.withPlayerActor(connection, () -> game.join(world, connection)))) {
                failAdmission(connection);
            }
        }

        @Override
        public void refuse(String reason) {
            deadline.cancel();
            if (!connection.isAdmitted) {
                turnAway(connection, Counter.PLAYERS_REFUSED, DisconnectReason.REFUSED, reason);
            }
        }
    }
}
