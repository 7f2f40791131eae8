package io.throng.arena;

import io.throng.model.IntProperty;
import io.throng.model.MorpheusActor;

/** The score, which is the game state. */
public final class Scoreboard extends MorpheusActor {
    private static final int MAX_SCORE = 1_000_000;

    public final IntProperty red = intProperty("red", 0, MAX_SCORE);
    public final IntProperty blue = intProperty("blue", 0, MAX_SCORE);

    void score(int team) {
        IntProperty points = team == 0 ? red : blue;
        points.set(Math.min(MAX_SCORE, points.get() + 1));
    }
}
