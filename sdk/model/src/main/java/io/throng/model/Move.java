package io.throng.model;

import java.util.Optional;

/**
 * A change of movement that a client proposes, for {@link Movement#vetMove}.
 *
 * <p>Both poses are in world coordinates, and a base's own motion never lies between them. While the actor stays on one base, both use the
 * base's present pose. When it steps on or off, both use the pose that its client was being shown.
 *
 * @param from the actor's present pose
 * @param to the proposed pose
 * @param isTeleport whether the client has declared a teleport
 * @param base what the actor would walk on
 * @param local the proposed pose relative to {@code base}. Without a base it is the same as {@code to}.
 */
public record Move(Pose from, Pose to, boolean isTeleport, Optional<MorpheusActor> base, Pose local) {
    /** The distance between the two positions. */
    public double metres() {
        return from.position().distanceTo(to.position());
    }
}
