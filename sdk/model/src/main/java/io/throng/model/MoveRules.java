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
        double[] to = new double[Poses.SIZE];
        Poses.read(
                proposed.fields,
                proposed.type.movementFields(),
                movement.actor.host().metresPerUnit(),
                to);
        Pose local = Poses.toPose(to);
        Movement base = baseOf(movement, key);
        double[] from = new double[Poses.SIZE];
        int oldKey = movement.local(from);
        double fromMetres = key == oldKey ? Poses.toPose(from).position().distanceTo(Vector3.ZERO) : 0;
        if (key != 0 && (base == null || !base.hasRoomAt(local.position(), fromMetres))) {
            return false;
        }
        boolean isTeleport = proposed.teleports() != movement.storage().teleports();
        if (key == oldKey && !isTeleport && local.equals(Poses.toPose(from))) {
            return true;
        }
        double time = key == oldKey ? NOW : viewTime;
        var move = new Move(
                inWorld(movement, from, baseOf(movement, oldKey), time),
                inWorld(movement, to, base, time),
                isTeleport,
                Optional.ofNullable(base).map(found -> found.actor),
                local);
        return movement.passesVet(move.from(), move.to()) && (movement.moveVet == null || movement.moveVet.test(move));
    }

    private static @Nullable Movement baseOf(Movement rider, int key) {
        MorpheusActor parent = key == 0 ? null : rider.actor.host().parent(key);
        return parent == null ? null : parent.ownMovement;
    }

    private static Pose inWorld(Movement rider, double[] pose, @Nullable Movement base, double time) {
        if (base != null) {
            Poses.toWorld(pose, rider.axes.angles, base.pastPose(time));
        }
        return Poses.toPose(pose);
    }
}
