package io.throng.engine.internal.players;

import io.throng.base.internal.limits.TokenBucket;
import io.throng.engine.internal.actors.ServerActor;
import io.throng.engine.internal.counters.EngineCounter;
import io.throng.link.internal.batch.Replay;
import io.throng.model.internal.messages.Messages;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Gathers from the {@link MulticastLog} what the clients of one gateway may have missed in a break. */
public final class Replayer {
    // A client that withholds its acknowledgements and keeps moving could make the engine send the whole log on every
    // tick. These limit the bytes that one client's moves may cost.
    private static final int MOVE_BYTES_PER_SECOND = 256 << 10;
    private static final int MOVE_BURST_BYTES = 32 << 20;

    private static final Comparator<ClientConnection> FURTHEST_FIRST =
            Comparator.comparingLong(client -> client.multicasts.acknowledged);

    private final ConnectionTable connections;

    Replayer(ConnectionTable connections) {
        this.connections = connections;
    }

    /**
     * Call it after a tick has been published, for the clients that were {@link ConnectionTable#resend resent} on that tick. Returns
     * null if they have missed nothing.
     *
     * @param isAfterMoves whether the clients have moved here. Otherwise their gateway has attached again
     */
    public @Nullable Replay replayFor(Route route, Collection<ClientConnection> resent, boolean isAfterMoves) {
        MulticastLog log = connections.multicasts;
        int maxBytes = route.maxReplayBytes();
        List<ClientConnection> behind = new ArrayList<>();
        for (ClientConnection client : resent) {
            if (client.isAt(route) && !log.canCatchUp(client, maxBytes)) {
                connections.overflow(client, "this client missed more multicasts than the server keeps");
            } else if (client.isRouted && client.isAt(route) && client.multicasts.acknowledged < log.lastSerial()) {
                behind.add(client);
            }
        }
        behind.sort(FURTHEST_FIRST);
        // The client that is furthest behind decides how much is sent.
        for (int first = 0; first < behind.size(); first++) {
            ClientConnection furthest = behind.get(first);
            List<MulticastEntry> entries = log.after(furthest.multicasts.acknowledged);
            if (!isAfterMoves || mayCost(furthest, entries)) {
                return replayOf(entries, behind.subList(first, behind.size()));
            }
            connections.overflow(furthest, "this client kept changing gateways while far behind with its multicasts");
        }
        return null;
    }

    private boolean mayCost(ClientConnection client, List<MulticastEntry> entries) {
        long nowNs = connections.clock.gameNs();
        MulticastCursor cursor = client.multicasts;
        if (cursor.replayLimit == null) {
            cursor.replayLimit = new TokenBucket(MOVE_BYTES_PER_SECOND, MOVE_BURST_BYTES, nowNs);
        }
        long bytes = entries.stream().mapToLong(MulticastEntry::bytes).sum();
        return cursor.replayLimit.take((int) Math.min(bytes, MOVE_BURST_BYTES / 2), nowNs);
    }

    private Replay replayOf(List<MulticastEntry> entries, List<ClientConnection> clients) {
        connections.counters.add(EngineCounter.MULTICASTS_REPLAYED, entries.size());
        List<Replay.Logged> calls = new ArrayList<>(entries.size() + 1);
        entries.forEach(entry -> calls.add(entry.call()));
        calls.add(connections.multicasts.mark());

        List<MulticastEntry> onDestroyed =
                entries.stream().filter(entry -> !entry.actor().isAlive()).toList();
        clients.stream().filter(ClientConnection::hasMoved).forEach(client -> sendDeparted(client, onDestroyed));
        List<Replay.Departed> departed = new ArrayList<>();
        lastSerials(
                        onDestroyed,
                        entry -> entry.call().isLocal() && !entry.actor().isHidden())
                .forEach((actor, serial) -> departed.add(departedOf(actor, serial)));
        return new Replay(
                calls, departed, clients.stream().map(Replayer::receiverOf).toList());
    }

    /**
     * Sends the destroyed actors of the calls that are sure to be for this client, and those that were its own, with the values that
     * this client may see.
     */
    private static void sendDeparted(ClientConnection client, List<MulticastEntry> onDestroyed) {
        Predicate<MulticastEntry> isNeeded = entry -> entry.isOwedTo(client)
                ? !entry.actor().isHiddenFrom(client)
                : entry.call().isLocal()
                        && entry.actor().roles(client) != 0
                        && client.multicasts.awaits(entry.serial());
        lastSerials(onDestroyed, isNeeded)
                .forEach((actor, serial) -> client.route.send(
                        client, -1, true, Messages.departed(0, serial, Resender.imageOf(actor, client))));
    }

    /** For each actor, the serial of the last of the chosen calls on it, as a client sees that serial. */
    private static Map<ServerActor, Integer> lastSerials(
            List<MulticastEntry> entries, Predicate<MulticastEntry> isChosen) {
        Map<ServerActor, Integer> serials = new LinkedHashMap<>();
        entries.stream().filter(isChosen).forEach(entry -> serials.put(entry.actor(), (int) entry.serial()));
        return serials;
    }

    private static Replay.Departed departedOf(ServerActor actor, int lastSerial) {
        byte[] message = Messages.departed(0, lastSerial, Resender.imageOf(actor, null));
        return new Replay.Departed(
                actor.id(),
                actor.actorClass.id(),
                MulticastLog.authorityOf(actor),
                MulticastLog.ownerOf(actor),
                message);
    }

    private static Replay.Receiver receiverOf(ClientConnection client) {
        MulticastCursor cursor = client.multicasts;
        return new Replay.Receiver(
                client.sessionId(),
                cursor.acknowledged,
                cursor.last,
                List.copyOf(cursor.memberships),
                client.route.maxReplayBytes(),
                cursor.lastMissed > cursor.acknowledged);
    }
}
