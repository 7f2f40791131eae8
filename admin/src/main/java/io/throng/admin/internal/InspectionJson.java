package io.throng.admin.internal;

import static io.throng.base.internal.text.Names.label;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.throng.base.internal.text.Names;
import io.throng.engine.internal.inspection.ActorCopy;
import io.throng.engine.internal.inspection.Inspection;
import io.throng.engine.internal.inspection.Sight;
import io.throng.link.internal.batch.Delivery;
import io.throng.link.internal.batch.ValueReason;
import io.throng.model.Level;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.types.PropertyDescription;
import io.throng.model.internal.values.Poses;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the answer of {@code /inspect}. */
final class InspectionJson {
    private InspectionJson() {}

    static JsonNode of(Inspection inspection) {
        ActorCopy actor = inspection.actor();
        Sight sight = inspection.sight();
        ObjectNode json = JsonNodeFactory.instance.objectNode().put("tick", inspection.tick());
        json.putPOJO("actor", actor.summary());
        if (sight != null) {
            writeClient(sight, json.putObject("client"));
        }
        ArrayNode properties = json.putArray("properties");
        for (int property = 0; property < actor.actorClass().properties().size(); property++) {
            if (!isShownInMovement(actor.values().type, property)) {
                writeProperty(actor, sight, property, properties.addObject());
            }
        }
        return json;
    }

    private static void writeClient(Sight sight, ObjectNode json) {
        Delivery delivery = sight.delivery();
        Level level = delivery.level();
        json.put("connection", sight.viewer().connection())
                .put("player", sight.viewer().player())
                .put("version", sight.clientVersion())
                .put("gateway", sight.gateway())
                .put("state", label(delivery.client().state()))
                .put("fidelity", delivery.client().fidelity())
                .put("unacknowledgedBytes", delivery.client().unacknowledgedBytes())
                .put("level", level == null ? null : label(level));
        writeLabels(sight.reasons().stream(), json.putArray("reasons"));
        Delivery.Ranking ranking = delivery.ranking();
        if (ranking != null) {
            ObjectNode own = json.putObject("ranking");
            own.putObject("viewpoint")
                    .put("x", ReadableValues.metres(ranking.viewpoint().x()))
                    .put("y", ReadableValues.metres(ranking.viewpoint().y()))
                    .put("z", ReadableValues.metres(ranking.viewpoint().z()));
            own.put("distance", ReadableValues.metres(ranking.distance()));
            writePlaces(ranking.foreground(), own.putObject("foreground"));
            writePlaces(ranking.midground(), own.putObject("midground"));
        }
    }

    private static void writePlaces(Delivery.Places places, ObjectNode json) {
        Double reach = places.reach();
        json.put("places", places.count())
                .put("configuredPlaces", places.configured())
                .put("reach", reach == null ? null : ReadableValues.metres(reach));
    }

    private static void writeProperty(ActorCopy actor, @Nullable Sight sight, int property, ObjectNode json) {
        PropertyDescription description = actor.actorClass().property(property);
        boolean isServerOnly = property >= actor.values().type.properties().size();
        var readable = new ReadableValues(actor);
        json.put("name", description.name())
                .put("level", isServerOnly ? null : label(description.level()))
                .put("condition", isServerOnly ? label(ValueReason.SERVER_ONLY) : label(description.condition()))
                .put("group", actor.groups().get(property));
        json.set(
                "server",
                readable.of(actor.valuesOf(property), actor.actorClass().indexInLayout(property)));
        if (sight != null) {
            Set<ValueReason> reasons = sight.properties().get(property);
            if (reasons.stream().noneMatch(reason -> reason.withholds)) {
                json.set("sent", readable.of(sight.values(), property));
            }
            writeLabels(reasons.stream().filter(reason -> reason.withholds), json.putArray("withheld"));
            writeLabels(reasons.stream().filter(reason -> !reason.withholds), json.putArray("notes"));
        }
    }

    private static void writeLabels(Stream<? extends Enum<?>> constants, ArrayNode json) {
        constants.map(Names::label).forEach(json::add);
    }

    /** The parent and the precise angles are properties on the wire, but to a game they are parts of the movement. */
    private static boolean isShownInMovement(ActorType type, int property) {
        return property < type.properties().size()
                && (type.isParent(property)
                        || (type.anglesField() >= 0
                                && Poses.PRECISE_ANGLES.contains(
                                        type.properties().get(property).name())));
    }
}
