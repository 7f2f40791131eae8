package io.throng.model.internal.hosting;

import io.throng.model.Connection;
import io.throng.model.Group;
import org.jspecify.annotations.Nullable;

/** What an actor can ask only of the engine. */
public interface ServerHost extends ActorHost {
    /** Returns false if the world already has as many boosted actors as it allows. */
    boolean setBoosted(boolean isBoosted);

    boolean isBoosted();

    /** Throws unless this is one of the world's groups, or null. */
    void checkGroup(@Nullable Group group);

    void onReaddressed();

    /** Throws unless the actor is alive, and the caller is on the world's thread. */
    void checkUsable();

    /** @param property its index among the actor's server-only properties */
    void afterServerOnlyWrite(int property);

    /** A named timer, a drive's input or the address of a multicast has changed. */
    void onStateChanged();

    Timers timers();

    /** Records the actor's new parent, or its detachment if that is null. Throws if the actor may not ride on the parent. */
    void ride(@Nullable ServerHost parent);

    /** Fills in the actor's world pose at a recent time. Returns false if that time is the present. */
    boolean rewind(double time, double[] pose);

    double viewTime();

    /** The client that the actor's Client RPCs go to. */
    @Nullable
    Connection client();
}
