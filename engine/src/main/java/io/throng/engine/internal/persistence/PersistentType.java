package io.throng.engine.internal.persistence;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.throng.base.internal.bits.MalformedException;
import io.throng.engine.internal.actors.ServerActor;
import io.throng.model.Movement;
import io.throng.model.Pose;
import io.throng.model.internal.hosting.ActorClass;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.types.ActorValues;
import io.throng.model.internal.types.Storage;
import io.throng.model.internal.values.Codecs;
import io.throng.model.internal.values.Shape;
import io.throng.model.internal.values.ValueCodec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Saves and restores the persistent properties of one type of actor. */
public final class PersistentType {
    /** Movement is saved in metres and degrees, because the size of a position's unit is a setting and may change. */
    private static final ValueCodec<Pose> POSE = Codecs.of(Pose.class);

    /** Is told of each saved value whose property the game has since changed or removed. */
    public interface Listener {
        /** {@code change} does not name the actor, so the listener can report it once for all the actors of a type. */
        void onChanged(String change, boolean isSetAside);
    }

    /**
     * @param property its index among all the actor's properties
     * @param index its index in {@code layout}
     */
    private record Member(int property, ActorType layout, int index, String name, Shape shape, String type) {
        Member(int property, ActorType layout, int index) {
            this(
                    property,
                    layout,
                    index,
                    layout.properties().get(index).name(),
                    layout.properties().get(index).shape(),
                    layout.properties().get(index).shape().toString());
        }

        boolean isMovement() {
            return shape.kind() == Shape.Kind.MOVEMENT;
        }
    }

    private final ActorType type;
    private final List<Member> members;
    private final boolean hasMovement;

    public PersistentType(ActorClass actorClass) {
        type = actorClass.type();
        members = IntStream.range(0, actorClass.properties().size())
                .filter(property -> actorClass.properties().get(property).isPersistent())
                .mapToObj(property ->
                        new Member(property, actorClass.layoutOf(property), actorClass.indexInLayout(property)))
                .toList();
        hasMovement = members.stream().anyMatch(Member::isMovement);
    }

    /**
     * For an actor that has come from another build of the game: the values that were persistent there and are not here.
     *
     * @param old the actor's values, in each of that build's layouts
     */
    List<SavedValue> noLongerPersistent(ServerActor actor, List<String> persistent, List<ActorValues> old) {
        List<SavedValue> left = new ArrayList<>();
        for (ActorValues values : old) {
            for (String name : persistent) {
                int index = values.type.property(name);
                if (index >= 0 && members.stream().noneMatch(member -> member.name.equals(name))) {
                    var member = new Member(index, values.type, index);
                    if (!member.isMovement() || actor.handle.movement() != null) {
                        left.add(new SavedValue(
                                name,
                                member.type,
                                json(
                                        member,
                                        values,
                                        member.isMovement() ? movement(actor).localPose() : null)));
                    }
                }
            }
        }
        return left;
    }

    public boolean isEmpty() {
        return members.isEmpty();
    }

    /**
     * Copies an actor's values, which is the only work done on the world's thread. Any thread may call the supplier,
     * which returns those values followed by {@code setAside}.
     */
    public Supplier<List<SavedValue>> capture(ServerActor actor, List<SavedValue> setAside) {
        ActorValues shared = actor.values.copy();
        ActorValues serverOnly = actor.serverValues.copy();
        Pose pose = hasMovement ? movement(actor).pose() : null;
        return () -> {
            List<SavedValue> all = new ArrayList<>(members.size() + setAside.size());
            members.forEach(member -> all.add(new SavedValue(
                    member.name, member.type, json(member, member.layout.equals(type) ? shared : serverOnly, pose))));
            all.addAll(setAside);
            return all;
        };
    }

    /**
     * Gives saved values to an actor that is being set up. Returns the values that did not fit exactly. These are
     * <em>set aside</em>: later checkpoints keep them, in case the patch that changed the property is undone.
     */
    public List<SavedValue> restore(ServerActor actor, List<SavedValue> saved, Listener listener) {
        List<SavedValue> rest = new ArrayList<>(saved);
        for (Member member : members) {
            // A value saved with exactly this type is tried first, so that undoing a patch brings it back.
            List<SavedValue> candidates = saved.stream()
                    .filter(each -> each.property().equals(member.name))
                    .sorted(Comparator.comparing(each -> !each.type().equals(member.type)))
                    .toList();
            boolean isRestored = false;
            for (SavedValue candidate : candidates) {
                if (isRestored) {
                    listener.onChanged(describe(member, candidate) + "that value stays set aside", true);
                } else {
                    isRestored = tryRestoring(member, candidate, actor, rest, listener);
                }
            }
        }
        for (SavedValue left : rest) {
            if (members.stream().noneMatch(member -> member.name.equals(left.property()))) {
                listener.onChanged(
                        type.name() + "." + left.property()
                                + " is no longer a persistent property; its value is set aside",
                        true);
            }
        }
        return List.copyOf(rest);
    }

    private boolean tryRestoring(
            Member member, SavedValue saved, ServerActor actor, List<SavedValue> rest, Listener listener) {
        var migration = new ValueMigration();
        try {
            set(member, saved.value(), migration, actor);
        } catch (MalformedException e) {
            listener.onChanged(describe(member, saved) + "the value is set aside, because " + e.getMessage(), true);
            return false;
        }
        if (!migration.isExact()) {
            listener.onChanged(
                    describe(member, saved) + "what fits is restored, and the whole value is set aside", true);
            return true;
        }
        rest.remove(saved);
        if (!saved.type().equals(member.type)) {
            listener.onChanged(describe(member, saved) + "the value fits, and is restored", false);
        }
        return true;
    }

    /** Changes nothing if it throws. */
    private void set(Member member, JsonNode saved, ValueMigration migration, ServerActor actor) {
        ActorValues values = actor.valuesOf(member.property);
        if (member.isMovement()) {
            Movement movement = movement(actor);
            place(
                    movement,
                    POSE.decode(migration.encode(POSE.shape(), saved, json(member, values, movement.pose())), null));
            return;
        }
        var proposed = new ActorValues(member.layout);
        if (member.layout.storage(member.index) == Storage.ARRAY) {
            proposed.arrays[member.layout.start(member.index)].assign(migration.encodeElements(member.shape, saved));
        } else {
            proposed.setEncoded(member.index, migration.encode(member.shape, saved, json(member, values, null)));
        }
        // A record's constructor may refuse what its shape allows.
        actor.handle.validate(member.property, proposed);
        values.copyProperty(member.index, proposed);
    }

    private static void place(Movement movement, Pose pose) {
        try {
            movement.moveTo(
                    pose.position().x(), pose.position().y(), pose.position().z());
        } catch (IllegalArgumentException e) {
            throw new MalformedException("it is too far from the origin");
        }
        // The angles are reduced to one turn first, since a saved angle may be any finite number.
        movement.rotate(
                pose.rotation().yaw() % 360,
                pose.rotation().pitch() % 360,
                pose.rotation().roll() % 360);
    }

    private static JsonNode json(Member member, ActorValues values, @Nullable Pose pose) {
        if (member.isMovement()) {
            return ValueJson.of(POSE.shape(), POSE.encode(requireNonNull(pose)));
        }
        return member.layout.storage(member.index) == Storage.ARRAY
                ? ValueJson.ofElements(
                        member.shape.parts().get(0), values.arrays[member.layout.start(member.index)].asList())
                : ValueJson.of(member.shape, values.encoded(member.index));
    }

    private String describe(Member member, SavedValue saved) {
        return type.name() + "." + member.name + " was saved as " + saved.type()
                + (saved.type().equals(member.type) ? "" : " and is now " + member.type) + "; ";
    }

    private static Movement movement(ServerActor actor) {
        return requireNonNull(actor.handle.movement());
    }
}
