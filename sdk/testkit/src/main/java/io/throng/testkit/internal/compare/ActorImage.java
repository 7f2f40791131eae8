package io.throng.testkit.internal.compare;

import io.throng.engine.internal.world.GameWorld;
import io.throng.model.Connection;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A copy of one actor's values on the engine, in a form that can be sent to another process as JSON.
 *
 * @param clients the connections that have authority over it or own it
 * @param owner its owning connection, or 0
 */
@SuppressWarnings("ArrayRecordComponent")
public record ActorImage(
        long id, String type, List<Integer> clients, int owner, int[] lanes, byte[][] blobs, byte[][][] arrays) {
    /** The world's thread only. */
    public static List<ActorImage> of(GameWorld world) {
        return world.liveActors()
                .map(actor -> new ActorImage(
                        actor.id(),
                        actor.values().type.name(),
                        actor.clients().stream().map(Connection::id).toList(),
                        actor.owningConnection().map(Connection::id).orElse(0),
                        actor.values().lanes.clone(),
                        actor.values().blobs.clone(),
                        Arrays.stream(actor.values().arrays)
                                .map(array -> array.asList().toArray(byte[][]::new))
                                .toArray(byte[][][]::new)))
                .toList();
    }

    public static boolean areSame(@Nullable ActorImage one, @Nullable ActorImage other) {
        if (one == null || other == null) {
            return one == null && other == null;
        }
        return one.clients.equals(other.clients)
                && Arrays.deepEquals(
                        new Object[] {one.lanes, one.blobs, one.arrays},
                        new Object[] {other.lanes, other.blobs, other.arrays});
    }
}
