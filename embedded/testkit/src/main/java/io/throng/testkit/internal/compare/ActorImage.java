package io.throng.testkit.internal.compare;

import io.throng.engine.internal.actors.ServerActor;
import io.throng.engine.internal.world.GameWorld;
import io.throng.model.Condition;
import io.throng.model.Connection;
import io.throng.model.Group;
import io.throng.model.internal.types.ActorType;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A copy of one actor's values on the engine, in a form that can be sent to another process as JSON.
 *
 * @param clients the connections that have authority over the actor or own it
 * @param owner the actor's owning connection, or 0
 * @param audiences the ids of the group's members, by the index of each property that is addressed to a group
 */
@SuppressWarnings("ArrayRecordComponent")
public record ActorImage(
        long id,
        String type,
        List<Integer> clients,
        int owner,
        boolean isHidden,
        int[] fields,
        byte[][] blobs,
        byte[][][] arrays,
        Map<Integer, List<Integer>> audiences) {
    /** The world's thread only. */
    public static List<ActorImage> of(GameWorld world) {
        return world.parts
                .actors
                .live()
                .map(actor -> new ActorImage(
                        actor.id(),
                        actor.values.type.name(),
                        actor.clients().stream().map(Connection::id).toList(),
                        actor.owningConnection().map(Connection::id).orElse(0),
                        actor.isHidden(),
                        actor.values.fields.clone(),
                        actor.values.blobs.clone(),
                        Arrays.stream(actor.values.arrays)
                                .map(array -> array.asList().toArray(byte[][]::new))
                                .toArray(byte[][][]::new),
                        audiences(actor)))
                .toList();
    }

    public static boolean areSame(@Nullable ActorImage one, @Nullable ActorImage other) {
        if (one == null || other == null) {
            return one == null && other == null;
        }
        return one.clients.equals(other.clients)
                && one.isHidden == other.isHidden
                && one.audiences.equals(other.audiences)
                && Arrays.deepEquals(
                        new Object[] {one.fields, one.blobs, one.arrays},
                        new Object[] {other.fields, other.blobs, other.arrays});
    }

    private static Map<Integer, List<Integer>> audiences(ServerActor actor) {
        Map<Integer, List<Integer>> audiences = new HashMap<>();
        ActorType type = actor.values.type;
        for (int property = 0;
                type.hasGroupValues() && property < type.properties().size();
                property++) {
            if (type.properties().get(property).condition() == Condition.GROUP) {
                Group group = actor.handle.groupOfProperty(property);
                audiences.put(
                        property,
                        group == null
                                ? List.of()
                                : group.members().stream().map(Connection::id).toList());
            }
        }
        return audiences;
    }
}
