package io.throng.engine.internal.players;

import io.throng.engine.internal.actors.ServerActor;
import io.throng.model.Group;
import io.throng.model.internal.messages.ActorUpdates;
import io.throng.model.internal.messages.Messages;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Tells a gateway about a connection, and sends everything that the client may have missed. This is needed when the
 * gateway has attached again, and when the client has moved to it from another gateway.
 */
final class Resender {
    private final ClientConnection connection;
    private final Route route;
    private final MulticastLog multicasts;

    Resender(ClientConnection connection, MulticastLog multicasts) {
        this.connection = connection;
        this.multicasts = multicasts;
        route = connection.route;
    }

    /**
     * @param missed the logged multicasts that the client has not acknowledged
     * @param order the present place among the tick's calls
     */
    void resend(List<MulticastLog.Entry> missed, int order) {
        route.admitted(connection);
        connection.focus.resend();
        route.member(connection, 0, 0, false);
        // Membership starts at this position, since the client may not have been a member for this tick's earlier
        // calls.
        connection.groups.forEach(group -> route.member(connection, order, group.id, true));
        connection.transfers.onBreak();
        if (connection.hasMoved()) {
            sendDeparted(missed);
        }
        missed.forEach(entry -> route.send(connection, multicasts.orderOf(entry), true, entry.message()));
        connection.outbound.resendNumbered();
        ClientConnection.Farewell farewell = connection.farewell;
        if (connection.hasSaidFarewell && farewell != null) {
            route.ended(connection, farewell.reason(), farewell.detail());
        }
    }

    /** Sends the destroyed actors that the replayed calls are on, because a new gateway may never have known them. */
    private void sendDeparted(List<MulticastLog.Entry> missed) {
        Map<ServerActor, Integer> lastCalls = connection.outbound.inFlight.lastNumbers();
        Map<ServerActor, Integer> lastMulticasts = new HashMap<>();
        missed.forEach(entry -> lastMulticasts.put(entry.actor(), (int) entry.serial()));
        Stream.concat(lastCalls.keySet().stream(), lastMulticasts.keySet().stream())
                .filter(actor -> !actor.isAlive() && !actor.isHiddenFrom(connection))
                .distinct()
                .sorted(Comparator.comparingInt(ServerActor::slot))
                .map(actor -> Messages.departed(
                        lastCalls.getOrDefault(actor, 0),
                        lastMulticasts.getOrDefault(actor, 0),
                        imageOf(actor, connection)))
                .forEach(message -> route.send(connection, 0, true, message));
    }

    /** The actor's present values that the client may see. */
    static byte[] imageOf(ServerActor actor, ClientConnection connection) {
        var update = new ActorUpdates();
        update.update(
                actor.id(),
                new ActorUpdates.Image(actor.actorClass.id(), actor.roles(connection), actor.values),
                null,
                property -> {
                    Group group = actor.handle.groupOfProperty(property);
                    return group != null && group.contains(connection);
                });
        return update.take().orElseThrow();
    }
}
