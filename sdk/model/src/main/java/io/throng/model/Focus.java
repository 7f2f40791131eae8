package io.throng.model;

import java.util.List;

/**
 * One client's viewpoint, from which distances are measured, and its pins, which stay in its foreground at any distance. By default
 * the viewpoint is the client's oldest actor that has movement, and nothing is pinned.
 *
 * <p>A client stops following and pinning an actor that is hidden from it, as if that had been destroyed. The server's choices apply
 * again when the actor is shown.
 */
public interface Focus {
    int MAX_PINS = 16;

    /** Puts the viewpoint at a point, as for a free camera. This may be called on every frame. */
    void viewFrom(Vector3 point);

    /**
     * Makes the viewpoint follow an actor until that actor is destroyed, as for a spectator or a passenger.
     *
     * @throws IllegalArgumentException if the actor has no movement, or is relevant only to its owner
     */
    void follow(MorpheusActor actor);

    void resetViewpoint();

    /**
     * Holds the actor in the foreground until it is unpinned or destroyed. A pinned actor does not count toward the foreground's
     * size. Pinning does not reveal owner-only properties.
     *
     * @throws IllegalStateException if {@link #MAX_PINS} others are pinned
     */
    void pin(MorpheusActor actor);

    void unpin(MorpheusActor actor);

    /** What has been pinned through this object. */
    List<MorpheusActor> pinned();
}
