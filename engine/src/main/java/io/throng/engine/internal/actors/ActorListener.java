package io.throng.engine.internal.actors;

import io.throng.model.Connection;
import org.jspecify.annotations.Nullable;

/** Hears of each change to the actors as it is made. */
public interface ActorListener {
    void onSpawned(ServerActor actor);

    void onWritten(ServerActor actor, int property);

    /** Its owning connection is about to change. */
    void onOwnerChanging(ServerActor actor, @Nullable Connection from, @Nullable Connection to);

    /** Its owning connection has changed, and not for the first time. */
    void onHandedOver(ServerActor actor);

    void onDestroyed(ServerActor actor);
}
