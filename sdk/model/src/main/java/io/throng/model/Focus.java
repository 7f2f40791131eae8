package io.throng.model;

import java.util.List;

/**
 * What one client sees best: where its nearest actors are measured from, and which it holds in the foreground however
 * far away they are. At first it sees from its oldest actor that has movement, and pins nothing.
 */
public interface Focus {
    int MAX_PINS = 16;

    /** Sees from a point, as a free camera does. It may be called on every frame. */
    void viewFrom(Vector3 point);

    /**
     * Sees from wherever this actor is, as a spectator or a passenger does, until it is destroyed.
     *
     * @throws IllegalArgumentException if it has no movement, or is relevant only to its owner
     */
    void follow(MorpheusActor actor);

    void resetViewpoint();

    /**
     * Holds the actor in the foreground, where it takes none of the nearest actors' places, until it is unpinned or
     * destroyed. Pinning shows nothing that is only for an owner.
     *
     * @throws IllegalStateException if {@link #MAX_PINS} others are pinned
     */
    void pin(MorpheusActor actor);

    void unpin(MorpheusActor actor);

    /** What has been pinned through this object. */
    List<MorpheusActor> pinned();
}
