package io.throng.engine.internal.levels;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.bits.MalformedException;
import io.throng.engine.internal.actors.ServerActor;
import io.throng.model.MorpheusActor;
import io.throng.model.Networked;
import io.throng.model.internal.arrays.Elements;
import io.throng.model.internal.hosting.ActorClass;
import io.throng.model.internal.hosting.ActorClasses;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.types.ActorValues;
import io.throng.model.internal.types.PropertyDescription;
import io.throng.model.internal.types.Storage;
import io.throng.model.internal.values.Codecs;
import io.throng.model.internal.values.References;
import io.throng.model.internal.values.Shape;
import io.throng.model.internal.values.Units;
import io.throng.toml.internal.Node;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** One actor of a level file. */
public final class StartupActor {
    private static final List<String> KEYS =
            List.of("type", "position", "yaw", "pitch", "roll", "scale", "owner", "properties");
    private static final List<String> ANGLES = List.of("yaw", "pitch", "roll");

    final Node node;
    final String sublevel;

    private final String name;
    private final ActorClass actorClass;
    private final ActorType type;
    private final int[] movement;
    private final Map<Integer, Node> properties = new LinkedHashMap<>(2);

    StartupActor(String name, String sublevel, Node node, ActorClasses classes, double metresPerUnit) {
        this.name = name;
        this.sublevel = sublevel;
        this.node = node;
        node.allowOnly(KEYS);
        Node typeName = node.get("type");
        typeName.expect(classes.names().contains(typeName.json().asText()), "one of " + classes.names());
        actorClass = requireNonNull(classes.named(typeName.string()));
        if (actorClass.equals(classes.gameStateClass())) {
            throw typeName.mistake("is the game state, of which the world already has its one");
        }
        type = actorClass.type();
        movement = new int[type.movementFields()];
        readMovement(metresPerUnit);
        if (node.get("scale").isPresent()) {
            readProperty("scale", node.get("scale"));
        }
        node.get("properties").table().forEach(this::readProperty);
        Stream.of("type", "position", "yaw", "pitch", "roll").forEach(node::forget);
    }

    public String name() {
        return name;
    }

    public ActorClass actorClass() {
        return actorClass;
    }

    public Optional<String> owner() {
        return Optional.of(node.get("owner")).filter(Node::isPresent).map(Node::string);
    }

    /** Sets what the file gives. {@code ids} has the id of each start-up actor, or 0 for one that has been destroyed. */
    public void setValues(ServerActor placed, ToLongFunction<String> ids) {
        System.arraycopy(movement, 0, placed.fields, 0, movement.length);
        for (int property : properties.keySet()) {
            setValue(
                    placed.valuesOf(property),
                    property,
                    (reference, actor, component, target) -> ids.applyAsLong(actor));
        }
    }

    /**
     * Encodes and validates every value now, so that loading cannot fail later. {@code others} finds the actor that a
     * reference names, or throws.
     */
    void check(BiFunction<Node, String, StartupActor> others) {
        properties.forEach((property, value) -> {
            var values = new ActorValues(actorClass.layoutOf(property));
            List<Class<?>> targets = actorClass.properties().get(property).targets();
            setValue(values, property, (reference, actor, component, target) -> {
                Class<?> wanted = targets.get(target);
                if (!actor.isEmpty()) {
                    MorpheusActor prototype = others.apply(reference, actor)
                            .actorClass
                            .prototype()
                            .actor();
                    Networked found =
                            component == null ? prototype : References.component(prototype, References.key(component));
                    reference.expect(wanted.isInstance(found), "the name of a " + wanted.getSimpleName());
                }
                return 0;
            });
            try {
                actorClass.prototype().validate(property, values);
            } catch (MalformedException e) {
                throw value.mistake("is invalid: " + e.getMessage());
            }
        });
    }

    private void setValue(ActorValues values, int property, ValueText.Names names) {
        Node value = requireNonNull(properties.get(property));
        Shape shape = actorClass.property(property).shape();
        int index = actorClass.indexInLayout(property);
        if (values.type.storage(index) != Storage.ARRAY) {
            byte[] encoded = ValueText.encode(shape, value, names);
            value.expect(
                    encoded.length <= Codecs.MAX_VALUE_BYTES, "at most " + Codecs.MAX_VALUE_BYTES + " bytes in all");
            values.setEncoded(index, encoded);
            return;
        }
        Elements elements = values.arrays[values.type.start(index)];
        elements.assign(ValueText.encodeElements(shape, value, names));
        value.expect(
                elements.size() <= shape.max() && elements.bytes() <= Elements.MAX_BYTES,
                "at most " + shape.max() + " elements, of " + Elements.MAX_BYTES + " bytes together");
    }

    private boolean isPartOfMovement(String propertyName) {
        return type.movementFields() > 0 && propertyName.startsWith("movement.");
    }

    /** A component's properties have dotted names, which TOML reads as tables within tables. */
    private void readProperty(String propertyName, Node value) {
        int property = isPartOfMovement(propertyName) ? -1 : actorClass.property(propertyName);
        List<String> known = Stream.concat(type.properties().stream(), actorClass.serverOnly().properties().stream())
                .filter(each -> !each.isMovement() && !isPartOfMovement(each.name()))
                .map(PropertyDescription::name)
                .toList();
        if (property >= 0) {
            if (properties.put(property, value) != null) {
                throw value.mistake("is given twice; remove one");
            }
        } else if (known.stream().anyMatch(each -> each.startsWith(propertyName + "."))) {
            value.table().forEach((key, inner) -> readProperty(propertyName + "." + key, inner));
        } else {
            throw value.mistake("is not a property of " + type.name() + ", which has " + known);
        }
    }

    private void readMovement(double metresPerUnit) {
        Node position = node.get("position");
        if (position.isPresent()) {
            requireField(position, 0, "movement");
            List<Node> axes = position.list(3, "[x, y, z] in metres");
            for (int field = 0; field < 3; field++) {
                try {
                    movement[field] = Units.position(axes.get(field).number(), metresPerUnit);
                } catch (IllegalArgumentException e) {
                    throw position.mistake("is out of range: " + e.getMessage());
                }
            }
        }
        for (int axis = 0; axis < ANGLES.size(); axis++) {
            Node angle = node.get(ANGLES.get(axis));
            if (angle.isPresent()) {
                requireField(angle, ActorType.YAW + axis, "movement with that angle");
                movement[ActorType.YAW + axis] = Units.angle(angle.number());
            }
        }
    }

    private void requireField(Node value, int field, String what) {
        if (field >= movement.length) {
            throw value.mistake("cannot be set: " + type.name() + " declares no " + what);
        }
    }
}
