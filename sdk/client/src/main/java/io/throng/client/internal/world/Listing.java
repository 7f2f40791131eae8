package io.throng.client.internal.world;

import io.throng.client.internal.replica.Replica;
import io.throng.model.Level;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Chooses the actors that {@link ClientWorld#actors} looks through. For a real client that is all of them. */
public final class Listing {
    private final ClientWorld world;
    private @Nullable Class<?> limited;

    Listing(ClientWorld world) {
        this.world = world;
    }

    /**
     * For a light bot: lists actors of this class only while they are in the foreground. Such a bot does not update the others, so it
     * would find them where they no longer are.
     */
    public void limitToForeground(Class<?> actorClass) {
        limited = actorClass;
    }

    /** Visits at least every listed actor of this type. */
    void forEach(Class<?> type, Consumer<ClientActor> action) {
        Class<?> crowd = limited;
        Replica replica = world.replica();
        if (crowd == null || replica == null || !type.isAssignableFrom(crowd)) {
            world.actors.slots.forEach(action);
        } else if (type.equals(crowd)) {
            replica.forEachInForeground(held -> {
                ClientActor actor = world.actors.slots.find(held.id());
                if (actor != null) {
                    action.accept(actor);
                }
            });
        } else {
            world.actors.slots.forEach(actor -> {
                if (!crowd.isInstance(actor.actor) || actor.level() == Level.FOREGROUND) {
                    action.accept(actor);
                }
            });
        }
    }
}
