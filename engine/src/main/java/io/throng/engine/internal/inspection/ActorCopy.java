package io.throng.engine.internal.inspection;

import io.throng.engine.internal.actors.ActorTable;
import io.throng.engine.internal.actors.ServerActor;
import io.throng.model.Condition;
import io.throng.model.Group;
import io.throng.model.internal.hosting.ActorClass;
import io.throng.model.internal.types.ActorValues;
import io.throng.model.internal.types.Storage;
import io.throng.model.internal.values.Poses;
import io.throng.model.internal.values.References;
import io.throng.model.internal.values.Shape;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/**
 * An actor as the server has it. Properties are numbered as in {@link ActorClass}, with the server-only ones last.
 *
 * @param parentId the actor that this one rides on, to which its movement is then relative, or 0
 * @param groups the name of the group that each property is addressed to, if it is
 * @param targets the live actors that the values refer to, by id. Off the world's thread, use only what never changes in them.
 */
public record ActorCopy(
        ActorSummary summary,
        ActorClass actorClass,
        ActorValues values,
        ActorValues serverValues,
        double metresPerUnit,
        long parentId,
        Map<Integer, String> groups,
        Map<Long, ServerActor> targets) {

    static ActorCopy of(ServerActor actor, ActorTable actors, double metresPerUnit) {
        int key = actor.values.parentKey();
        ServerActor parent = key == 0 ? null : actors.sharedAt(Poses.slot(key));
        var copy = new ActorCopy(
                ActorSummary.of(actor),
                actor.actorClass,
                actor.values.copy(),
                actor.serverValues.copy(),
                metresPerUnit,
                parent == null ? 0 : parent.id(),
                new HashMap<>(),
                new HashMap<>());
        for (int property = 0; property < actor.actorClass.properties().size(); property++) {
            Group group = actor.actorClass.property(property).condition() == Condition.GROUP
                    ? actor.handle.groupOfProperty(property)
                    : null;
            if (group != null) {
                copy.groups.put(property, group.name());
            }
            copy.referencesOf(property).forEach(id -> copy.targets.computeIfAbsent(id, actors::findLive));
        }
        return copy;
    }

    /** The values that hold a property, at its {@link ActorClass#indexInLayout}. */
    public ActorValues valuesOf(int property) {
        return property < values.type.properties().size() ? values : serverValues;
    }

    /** The ids of the actors that a property refers to. */
    Stream<Long> referencesOf(int property) {
        Shape shape = actorClass.property(property).shape();
        if (!shape.hasReferences()) {
            return Stream.empty();
        }
        ActorValues holder = valuesOf(property);
        int index = actorClass.indexInLayout(property);
        return holder.type.storage(index) == Storage.ARRAY
                ? holder.arrays[holder.type.start(index)].asList().stream()
                        .flatMap(element -> References.in(shape.element(), element).stream())
                : References.in(shape, holder.encoded(index)).stream();
    }
}
