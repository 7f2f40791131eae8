package io.throng.engine.internal.takeover;

import org.jspecify.annotations.Nullable;

/**
 * What an engine is to its world at one moment.
 *
 * @param term the primary's term as this engine knows it, or 0
 * @param standby on a primary, the role of its follower, or null if it has none
 * @param lagTicks on a primary, how many ticks its follower has yet to acknowledge
 * @param lagNs how long the follower takes to acknowledge a tick, as the primary measures it
 * @param trouble why the world stands still, or why a follower cannot get on; or null
 */
public record RoleStatus(
        Role role,
        int term,
        @Nullable Role standby,
        int lagTicks,
        long lagNs,
        @Nullable String trouble) {
    /** An engine's part in its world. */
    public enum Role {
        /** It runs the world. */
        PRIMARY,
        /** It is in sync with the primary, and would take over. */
        STANDBY,
        /** It is being sent the world, and could not take over yet. */
        JOINING,
        /** It has found no primary that will have it. */
        WAITING,
        /** It was the primary until another engine took over. */
        REPLACED
    }
}
