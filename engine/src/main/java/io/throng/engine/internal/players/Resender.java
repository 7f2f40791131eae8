package io.throng.engine.internal.players;

import io.throng.engine.internal.actors.ServerActor;
import io.throng.model.Group;
import io.throng.model.internal.messages.ActorUpdates;
import io.throng.model.internal.messages.Messages;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * Tells a gateway about a connection, and sends everything that the client may have missed. This is needed when the
 * gateway has attached again, and when the client has moved to it from another gateway.
 */
final class Resender {
    private Resender() {}

    /** @param order the present place among the tick's calls */
    static void resend(ClientConnection connection, int order) {
        Route route = connection.route;
        route.admitted(connection);
        connection.focus.resend();
        route.member(connection, 0, 0, false);
        // Membership starts at this position, since the client may not have been a member for this tick's earlier
        // calls.
        for (PlayerGroup group : connection.groups) {
            route.member(connection, order, group.id, true);
        }
        if (connection.transfers.isBusy()) {
            connection.transfers.onBreak();
        }
        if (connection.hasMoved()) {
            sendDeparted(connection);
        }
        route.replay(connection);
        connection.outbound.resendNumbered();
        ClientConnection.Farewell farewell = connection.farewell;
        if (connection.hasSaidFarewell && farewell != null) {
            route.ended(connection, farewell.reason(), farewell.detail());
        }
    }

    /** Sends the destroyed actors that the numbered calls are on, because a new gateway may never have known them. */
    private static void sendDeparted(ClientConnection connection) {
        connection.outbound.inFlight.lastNumbers().entrySet().stream()
                .filter(last -> !last.getKey().isAlive() && !last.getKey().isHiddenFrom(connection))
                .sorted(Comparator.comparingInt(last -> last.getKey().slot()))
                .map(last -> Messages.departed(last.getValue(), 0, imageOf(last.getKey(), connection)))
                .forEach(message -> connection.route.send(connection, -1, true, message));
    }

    /** The actor's present values that the client may see, or for null those that any client may see. */
    static byte[] imageOf(ServerActor actor, @Nullable ClientConnection connection) {
        var update = new ActorUpdates();
        update.update(
                actor.id(),
                new ActorUpdates.Image(
                        actor.actorClass.id(), connection == null ? 0 : actor.roles(connection), actor.values),
                null,
                property -> {
                    Group group = actor.handle.groupOfProperty(property);
                    return group != null && connection != null && group.contains(connection);
                });
        return update.take().orElseThrow();
    }
}
