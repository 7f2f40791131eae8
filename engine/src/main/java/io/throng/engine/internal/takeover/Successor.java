package io.throng.engine.internal.takeover;

import io.throng.engine.internal.journal.WorldImage;

/** What a follower needs of its own engine. */
interface Successor {
    /**
     * Loads the image into a world that is then thrown away. That shows that it can be loaded, and has the JIT compile the code that loads it.
     *
     * @throws SetupException if it cannot be loaded
     */
    void rehearse(long worldId, WorldImage image);

    /**
     * Loads the image into the engine's own world, and runs the game's hooks. Nothing leaves the engine yet.
     *
     * @param lastTickNs when the last tick arrived
     * @throws SetupException if it cannot be loaded, or if a hook throws in a handover
     */
    void load(long worldId, WorldImage image, boolean wasPlanned, long lastTickNs);

    /** Starts to run the world that has been loaded. */
    void lead(long worldId, Arbiter.Term term, long nowNs);
}
