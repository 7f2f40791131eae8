package io.throng.engine.internal.actors;

import io.throng.model.Connection;
import io.throng.model.internal.messages.MoveTime;
import org.jspecify.annotations.Nullable;

/** Is told of each change to an actor as the change is made. */
public interface ActorListener {
    void onSpawned(ServerActor actor);

    void onWritten(ServerActor actor, int property);

    /** The actor's client has moved it. */
    void onMoved(ServerActor actor, MoveTime time);

    /** The actor's movement has been replaced as a whole, perhaps with its parent or its count of teleports. */
    void onReplaced(ServerActor actor);

    /** The actor's owning connection is about to change. */
    void onOwnerChanging(ServerActor actor, @Nullable Connection from, @Nullable Connection to);

    /** The actor's owning connection has changed. This is not called for the first change after the actor's spawn. */
    void onHandedOver(ServerActor actor);

    /** The actor has been hidden, or shown again. */
    void onHidden(ServerActor actor);

    void onDestroyed(ServerActor actor);
}
