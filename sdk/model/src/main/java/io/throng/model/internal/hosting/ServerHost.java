package io.throng.model.internal.hosting;

import io.throng.model.Connection;
import io.throng.model.Group;
import org.jspecify.annotations.Nullable;

/** What an actor can ask only of the engine. */
public interface ServerHost extends ActorHost {
    /** Returns false if there is no room for another. */
    boolean setBoosted(boolean isBoosted);

    boolean isBoosted();

    /** Throws unless this is one of the world's groups, or null. */
    void checkGroup(@Nullable Group group);

    void onReaddressed();

    /** Throws if the actor may not ride on that one. Null detaches it. */
    void ride(@Nullable ServerHost parent);

    /** Writes its world pose at a recent time, and returns false if that is the present. */
    boolean rewind(double time, double[] pose);

    double viewTime();

    /** The client that its Client RPCs go to. */
    @Nullable
    Connection client();
}
