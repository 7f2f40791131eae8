package io.throng.model;

import io.throng.model.internal.types.ActorValues;
import io.throng.model.internal.values.Poses;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Applies the game's rules to a move that a client proposes: the size of its base, and the movement's own tests. Server only. */
final class MoveRules {
    /** A time that {@link Movement#pastPose} takes for the present. */
    private static final double NOW = Double.MAX_VALUE;

    private MoveRules() {}

    /** {@code viewTime} is when the client saw the bases that it steps on and off. */
    static boolean allow(Movement movement, ActorValues proposed, double viewTime) {
        int key = proposed.parentKey();
        if (key == 0 && !movement.hasVet()) {
            return true;
        }
        int oldKey = movement.parentKey();
        Pose from = movement.localPose();
        Pose to = Poses.toPose(
                proposed.fields,
                proposed.type.movementFields(),
                movement.actor.host().metresPerUnit());
        Movement base = baseOf(movement, key);
        if (key != 0
                && (base == null
                        || !base.hasRoomAt(
                                to.position(), key == oldKey ? from.position().distanceTo(Vector3.ZERO) : 0))) {
            return false;
        }
        boolean isTeleport = proposed.teleports() != movement.teleports();
        if (key == oldKey && !isTeleport && to.equals(from)) {
            return true;
        }
        double time = key == oldKey ? NOW : viewTime;
        Pose worldFrom = inWorld(movement, from, baseOf(movement, oldKey), time);
        Pose worldTo = inWorld(movement, to, base, time);
        return movement.passesVet(worldFrom, worldTo)
                && (movement.moveVet == null
                        || movement.moveVet.test(new Move(
                                worldFrom,
                                worldTo,
                                isTeleport,
                                Optional.ofNullable(base).map(found -> found.actor),
                                to)));
    }

    private static @Nullable Movement baseOf(Movement rider, int key) {
        MorpheusActor parent = key == 0 ? null : rider.actor.host().parent(key);
        return parent == null ? null : parent.ownMovement;
    }

    private static Pose inWorld(Movement rider, Pose local, @Nullable Movement base, double time) {
        if (base == null) {
            return local;
        }
        Vector3 at = local.position();
        Rotation turn = local.rotation();
        double[] pose = {at.x(), at.y(), at.z(), turn.yaw(), turn.pitch(), turn.roll()};
        Poses.toWorld(pose, rider.axes.angles, base.pastPose(time));
        return Poses.toPose(pose);
    }
}
