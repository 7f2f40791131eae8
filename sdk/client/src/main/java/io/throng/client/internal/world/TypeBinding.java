package io.throng.client.internal.world;

import io.throng.model.Level;
import io.throng.model.internal.hosting.ActorClass;
import io.throng.model.internal.patches.TypeMatch;
import io.throng.model.internal.types.ActorType;
import java.util.List;

/** One of the client's classes, and how it matches the server's type of the same name. An upgrade of the server changes the match. */
final class TypeBinding {
    private final ActorClass local;
    private ActorType server;
    private TypeMatch match;

    /** @throws IllegalArgumentException if a member differs in a way that this client cannot get over */
    TypeBinding(ActorClass local, ActorType server) {
        this.local = local;
        this.server = server;
        match = new TypeMatch(local.type(), server);
    }

    ActorClass local() {
        return local;
    }

    ActorType server() {
        return server;
    }

    TypeMatch match() {
        return match;
    }

    /** The binding changes in place, since the unacknowledged calls of actors that have ended play use it too. */
    void become(TypeBinding next) {
        server = next.server;
        match = next.match;
    }

    /** The server no longer has the type, and so has none of its members. */
    void orphan() {
        become(new TypeBinding(local, new ActorType(server.name(), Level.BACKGROUND, false, List.of(), List.of())));
    }
}
