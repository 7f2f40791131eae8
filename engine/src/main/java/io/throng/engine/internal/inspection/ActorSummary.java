package io.throng.engine.internal.inspection;

import io.throng.engine.internal.actors.ServerActor;
import io.throng.model.Connection;
import io.throng.model.internal.values.ActorId;
import org.jspecify.annotations.Nullable;

/**
 * Which actor this is, and who holds it. The components' names are the keys of the admin port's JSON.
 *
 * @param id as Java prints it, such as {@code 12.1}
 * @param webId as the web client and the viewer have it
 * @param name a start-up actor's name
 */
public record ActorSummary(
        String id,
        long webId,
        String type,
        @Nullable String name,
        @Nullable Holder authority,
        @Nullable Holder owner,
        boolean isPrivate,
        boolean isHidden) {

    public record Holder(int connection, String player) {
        static Holder of(Connection client) {
            return new Holder(client.id(), client.playerId());
        }
    }

    public static long webIdOf(long id) {
        return (long) ActorId.generation(id) << ActorId.SLOT_BITS | ActorId.slot(id);
    }

    static ActorSummary of(ServerActor actor) {
        return new ActorSummary(
                ActorId.format(actor.id()),
                webIdOf(actor.id()),
                actor.values.type.name(),
                actor.actor.startupName().orElse(null),
                actor.authority == null ? null : Holder.of(actor.authority),
                actor.owningConnection().map(Holder::of).orElse(null),
                actor.isPrivate,
                actor.isHidden());
    }
}
