package io.throng.client.internal.replica;

import io.throng.model.Level;
import io.throng.model.internal.types.Levels;
import io.throng.protocol.internal.state.ActorCodec;

/** Running totals of what a replica has been sent. Counts of actors and updates cover those with movement. */
public final class ReplicaStats {
    final long[] bytes = new long[Levels.COUNT];
    long eventBytes;

    private final long[] updates = new long[Levels.COUNT];
    private final int[] held = new int[Levels.COUNT];

    public long bytes(Level level) {
        return bytes[Levels.index(level)];
    }

    /** Spawns, destroys, openings, closings and blobs. */
    public long eventBytes() {
        return eventBytes;
    }

    /** Updates that were shown, whether or not they moved the actor. A channel's opening is not one. */
    public long updates(Level level) {
        return updates[Levels.index(level)];
    }

    public int held(Level level) {
        return held[Levels.index(level)];
    }

    void onUpdate(ActorCodec codec, Level level) {
        if (codec.type().movementFields() > 0) {
            updates[Levels.index(level)]++;
        }
    }

    void countHeld(ReplicaActor actor, int change) {
        if (actor.values().type.movementFields() > 0) {
            held[Levels.index(actor.level())] += change;
        }
    }
}
