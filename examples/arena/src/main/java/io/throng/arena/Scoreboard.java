package io.throng.arena;

import io.throng.model.ArrayProperty;
import io.throng.model.IntProperty;
import io.throng.model.MorpheusActor;

/** The game state: the score, and the latest knockouts. */
public final class Scoreboard extends MorpheusActor {
    private static final int MAX_SCORE = 1_000_000;
    private static final int KNOCKOUTS_KEPT = 5;

    public record Knockout(String winner, String loser) {}

    public final IntProperty red = intProperty("red", 0, MAX_SCORE);
    public final IntProperty blue = intProperty("blue", 0, MAX_SCORE);
    public final ArrayProperty<Knockout> knockouts = arrayProperty("knockouts", Knockout.class, KNOCKOUTS_KEPT);

    void score(Figure winner, Figure loser) {
        IntProperty points = winner.team.get() == 0 ? red : blue;
        points.set(Math.min(MAX_SCORE, points.get() + 1));
        if (knockouts.size() == KNOCKOUTS_KEPT) {
            knockouts.remove(0);
        }
        knockouts.add(new Knockout(winner.name.get(), loser.name.get()));
    }
}
