package io.throng.engine.internal.core;

import io.throng.engine.internal.world.GameWorld;
import io.throng.link.internal.batch.Outlet;
import java.util.function.Consumer;
import org.agrona.ExpandableArrayBuffer;
import org.jspecify.annotations.Nullable;

/** One slot of the ring. Which fields mean anything depends on the kind. */
final class Event {
    enum Kind {
        TICK,
        GATEWAY,
        MESSAGE,
        TASK
    }

    final ExpandableArrayBuffer message = new ExpandableArrayBuffer(0);
    Kind kind = Kind.TICK;
    long timeNs;

    /** When a tick was due. */
    long dueNs;
    /** A message's length, a gateway's id, or how many ticks were skipped before this one. */
    long number;

    @Nullable
    Outlet outlet;

    @Nullable
    Consumer<GameWorld> task;
}
