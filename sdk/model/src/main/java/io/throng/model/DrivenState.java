package io.throng.model;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.model.internal.types.ActorValues;
import io.throng.model.internal.values.ActorId;
import io.throng.model.internal.values.Codecs;
import io.throng.model.internal.values.Poses;
import java.util.BitSet;
import java.util.List;

/** A snapshot of what a drive's step depends on: the movement, with its unrounded position, and the predicted properties. */
final class DrivenState {
    static final int MAX_BYTES = 900;

    /** A client in another language may round a sine differently, so angles may be this many 65,536ths of a turn apart. */
    private static final int ANGLE_TOLERANCE = 2;

    final ActorValues values;
    final double[] pose = new double[Poses.SIZE];

    private DrivenState(ActorValues values) {
        this.values = values;
    }

    static DrivenState of(MorpheusActor actor) {
        Movement movement = requireNonNull(actor.ownMovement);
        var state = new DrivenState(new ActorValues(movement.storage().type));
        parts(actor).forEach(part -> state.values.copyProperty(part.boundIndex, part.storage()));
        state.values.copyMovement(movement.storage());
        movement.local(state.pose);
        return state;
    }

    /** The movement and the predicted properties, without any that the server does not declare. */
    static List<Replicated<?, ?>> parts(MorpheusActor actor) {
        return actor.properties.stream()
                .filter(each -> each.isPredicted && each.isReplicated())
                .toList();
    }

    /** Reads what {@link #encode} wrote after the input's number. Values that the message lacks are the actor's present ones. */
    static DrivenState read(MorpheusActor actor, BitReader in) {
        DrivenState state = of(actor);
        for (int axis = 0; axis < Poses.YAW; axis++) {
            state.pose[axis] = Codecs.DOUBLE.read(in, null);
        }
        state.values.read(in, new BitSet());
        return state;
    }

    byte[] encode(MorpheusActor actor, int tick, int applied) {
        var out = new BitWriter();
        ActorId.write(out, actor.id());
        out.writeVarint(tick);
        out.writeVarint(applied);
        for (int axis = 0; axis < Poses.YAW; axis++) {
            Codecs.DOUBLE.write(out, pose[axis]);
        }
        values.write(
                out, property -> actor.properties.get(property).isPredicted || values.type.isPartOfMovement(property));
        return out.toBytes();
    }

    boolean agreesWith(DrivenState other, MorpheusActor actor) {
        for (int field = 0; field < values.type.movementFields(); field++) {
            if (field < Poses.YAW
                    ? Math.abs(pose[field] - other.pose[field]) > actor.host().metresPerUnit() / 2
                    : Math.abs((short) (values.fields[field] - other.values.fields[field])) > ANGLE_TOLERANCE) {
                return false;
            }
        }
        return values.parentKey() == other.values.parentKey()
                && values.teleports() == other.values.teleports()
                && parts(actor).stream()
                        .noneMatch(
                                part -> !(part instanceof Movement) && values.differs(part.boundIndex, other.values));
    }

    /** Copies this state into the storage that the actor's properties are bound to. */
    void restore(MorpheusActor actor) {
        Movement movement = requireNonNull(actor.ownMovement);
        for (Replicated<?, ?> part : parts(actor)) {
            part.storage().copyProperty(part.boundIndex, values);
        }
        movement.storage().copyMovement(values);
        movement.setExact(pose[0], pose[1], pose[2]);
        parts(actor).forEach(Replicated::noteKnown);
    }
}
