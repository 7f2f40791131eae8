package io.throng.engine.internal.inspection;

import org.jspecify.annotations.Nullable;

/**
 * One actor at the end of one tick. Any thread may read it.
 *
 * @param sight null unless the question named a player
 */
public record Inspection(
        int tick, ActorCopy actor, @Nullable Sight sight) {}
