package io.throng.testkit.internal.compare;

import io.throng.engine.internal.world.GameWorld;
import java.util.List;

/** A copy of one actor's values on the engine, in a form that can be sent to another process as JSON. */
@SuppressWarnings("ArrayRecordComponent")
public record ActorImage(long id, String type, int[] lanes, byte[][] blobs) {
    /** The world's thread only. */
    public static List<ActorImage> of(GameWorld world) {
        return world.liveActors()
                .map(actor -> new ActorImage(
                        actor.id(),
                        actor.values().type.name(),
                        actor.values().lanes.clone(),
                        actor.values().blobs.clone()))
                .toList();
    }
}
