package io.throng.admin.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.throng.base.internal.bits.BitReader;
import io.throng.engine.internal.actors.ServerActor;
import io.throng.engine.internal.inspection.ActorCopy;
import io.throng.engine.internal.inspection.ActorSummary;
import io.throng.engine.internal.persistence.ValueJson;
import io.throng.model.Component;
import io.throng.model.internal.types.ActorValues;
import io.throng.model.internal.types.Storage;
import io.throng.model.internal.values.ActorId;
import io.throng.model.internal.values.Codecs;
import io.throng.model.internal.values.Poses;
import io.throng.model.internal.values.References;
import io.throng.model.internal.values.Shape;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns an actor's values into JSON for a person to read. It is the JSON of a checkpoint, with movement and references added. */
record ReadableValues(ActorCopy actor) {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final List<String> AXES = List.of("x", "y", "z", "yaw", "pitch", "roll");

    /** Drops the noise of binary fractions, which is far below any level's precision. */
    static double metres(double exact) {
        return Math.rint(exact * 1e6) / 1e6;
    }

    /** Three decimals tell any two stored angles apart. */
    private static double degrees(double exact) {
        return Math.rint(exact * 1e3) / 1e3;
    }

    /** @param property an index in the layout of {@code values} */
    JsonNode of(ActorValues values, int property) {
        Shape shape = values.type.properties().get(property).shape();
        if (shape.kind() == Shape.Kind.MOVEMENT) {
            return movement(values);
        } else if (values.type.storage(property) != Storage.ARRAY) {
            return ValueJson.of(shape, values.encoded(property), this::special);
        }
        ArrayNode list = NODES.arrayNode();
        values.arrays[values.type.start(property)]
                .asList()
                .forEach(element -> list.add(ValueJson.of(shape.element(), element, this::special)));
        return list;
    }

    private JsonNode movement(ActorValues values) {
        double[] pose = new double[Poses.SIZE];
        Poses.read(values.fields, values.type.movementFields(), actor.metresPerUnit(), pose);
        ObjectNode json = NODES.objectNode();
        for (int axis = 0; axis < values.type.movementFields(); axis++) {
            json.put(AXES.get(axis), axis < Poses.YAW ? metres(pose[axis]) : degrees(pose[axis]));
        }
        return actor.parentId() == 0 ? json : json.set("relativeTo", referenceTo(actor.parentId()));
    }

    private @Nullable JsonNode special(Shape shape, BitReader in) {
        return switch (shape.kind()) {
            // As doubles, these would show digits that the game never set, such as 0.10000000149.
            case FLOAT -> NODES.numberNode(Codecs.FLOAT.read(in, null));
            case FIXED ->
                NODES.numberNode(BigDecimal.valueOf(shape.step())
                        .multiply(BigDecimal.valueOf(ValueJson.readInt(shape, in)))
                        .doubleValue());
            case ACTOR, COMPONENT -> reference(shape.kind() == Shape.Kind.COMPONENT, in);
            default -> null;
        };
    }

    /** A reference to something that is gone is null, as the game reads it. */
    private JsonNode reference(boolean isComponent, BitReader in) {
        ServerActor target = actor.targets().get(References.readActor(in));
        int key = isComponent ? in.readInt(Integer.SIZE) : 0;
        if (target == null) {
            return NODES.nullNode();
        }
        Component component = isComponent ? References.component(target.actor, key) : null;
        ObjectNode json = referenceTo(target.id()).put("type", target.values.type.name());
        return component == null ? json : json.put("component", component.name());
    }

    private static ObjectNode referenceTo(long id) {
        return NODES.objectNode().put("#actor", ActorId.format(id)).put("webId", ActorSummary.webIdOf(id));
    }
}
