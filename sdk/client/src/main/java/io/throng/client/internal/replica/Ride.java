package io.throng.client.internal.replica;

import io.throng.model.internal.hosting.ActorHost;
import io.throng.model.internal.values.Poses;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds what one actor rides on. A rider's state and its parent's spawn travel separately, so the rider may name a parent that has yet to
 * arrive, or one that has already been destroyed. Its local pose must never be taken for a pose in the world.
 */
public final class Ride {
    private final ReplicaActor rider;
    private final ActorSlots<ReplicaActor> slots;
    private final double metresPerUnit;
    private final double[] parentPose = new double[Poses.SIZE];

    /** What the replica's values name, once that has been found. These references never form a loop. */
    private @Nullable ReplicaActor parent;

    /** The last actor that was found for any other key, such as the key in this client's own writes. */
    private @Nullable ReplicaActor other;

    /** The rider's last local pose that could be placed in the world, and its key. It is kept while the present parent is missing. */
    private double @Nullable [] earlierPose;

    private int earlierKey;
    private boolean hasValues;

    /** Ends a loop that this client's own writes have made, which lasts until the server corrects them. */
    private boolean isResolving;

    Ride(ReplicaActor rider, ActorSlots<ReplicaActor> slots, double metresPerUnit) {
        this.rider = rider;
        this.slots = slots;
        this.metresPerUnit = metresPerUnit;
    }

    /** The actor that a key names, or null if this client has not held it. It may have been destroyed. */
    public @Nullable ReplicaActor find(int key) {
        if (key == 0) {
            return null;
        }
        // An actor that was hidden and shown again is a new object with the same key, so the slot's occupant comes
        // first.
        ReplicaActor present = slots.at(Poses.slot(key));
        ReplicaActor found = names(key, present) ? present : names(key, parent) ? parent : other;
        if (names(key, parent) && Objects.equals(found, parent)) {
            return parent;
        }
        if (found == null || !names(key, found) || carries(found)) {
            return null;
        }
        if (key == rider.values().parentKey()) {
            parent = found;
        } else {
            other = found;
        }
        return found;
    }

    /** See {@link ActorHost#parentPose}. */
    public boolean parentPose(int key, double[] pose) {
        ReplicaActor found = isResolving ? null : find(key);
        if (found == null) {
            return false;
        }
        isResolving = true;
        try {
            if (found.handle != null) {
                found.handle.worldPose(pose);
            } else {
                read(found, pose);
            }
        } finally {
            isResolving = false;
        }
        return true;
    }

    /** See {@link ActorHost#toWorld}. */
    public void toWorld(int key, double[] pose) {
        if (place(key, pose)) {
            return;
        }
        if (key != rider.values().parentKey()) {
            read(rider, pose);
        } else if (earlierPose != null) {
            System.arraycopy(earlierPose, 0, pose, 0, Poses.SIZE);
            place(earlierKey, pose);
        }
    }

    /** The replica's values are about to be replaced by ones that have this key. */
    void beforeUpdate(int nextKey) {
        int key = rider.values().parentKey();
        if (hasValues && nextKey != key && (key == 0 || find(key) != null || earlierPose == null)) {
            earlierPose = new double[Poses.SIZE];
            earlierKey = key;
            readLocal(rider, earlierPose);
        }
    }

    /** Finds the parent now, so that it is still known if it is destroyed before the game next reads the rider. */
    void afterUpdate() {
        int key = rider.values().parentKey();
        hasValues = true;
        if (parent != null && !names(key, parent)) {
            other = parent;
            parent = null;
        }
        if (key == 0 || find(key) != null) {
            earlierPose = null;
        }
    }

    /** A destroyed rider keeps only its parent, so that destroyed actors cannot keep one another in memory without end. */
    void onDestroy() {
        other = null;
    }

    private boolean place(int key, double[] pose) {
        boolean isKnown = key == 0 || parentPose(key, parentPose);
        if (key != 0 && isKnown) {
            Poses.toWorld(pose, rider.values().type.movementFields() - Poses.YAW, parentPose);
        }
        return isKnown;
    }

    /** Actors are updated at different times, so an actor's old values may still say that it rides on its own rider. */
    private boolean carries(ReplicaActor actor) {
        for (ReplicaActor each = actor; each != null; each = each.ride == null ? null : each.ride.parent) {
            if (each.equals(rider)) {
                return true;
            }
        }
        return false;
    }

    /** The world pose that an actor's replicated values give. */
    private void read(ReplicaActor actor, double[] pose) {
        readLocal(actor, pose);
        if (actor.ride != null) {
            actor.ride.toWorld(actor.values().parentKey(), pose);
        }
    }

    private void readLocal(ReplicaActor actor, double[] pose) {
        Poses.read(actor.values().fields, actor.values().type.movementFields(), metresPerUnit, pose);
    }

    private static boolean names(int key, @Nullable ReplicaActor actor) {
        return actor != null && Poses.names(key, actor.id());
    }
}
