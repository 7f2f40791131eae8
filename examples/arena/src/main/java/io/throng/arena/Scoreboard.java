package io.throng.arena;

import io.throng.model.ArrayProperty;
import io.throng.model.IntProperty;
import io.throng.model.MorpheusActor;

/** The game state: the score, which outlasts a restart, and the latest knockouts. */
public final class Scoreboard extends MorpheusActor {
    private static final int MAX_SCORE = 1_000_000;
    private static final int KNOCKOUTS_KEPT = 5;

    public record Knockout(String winner, String loser) {}

    public final IntProperty red = intProperty("red", 0, MAX_SCORE).persistent();
    public final IntProperty blue = intProperty("blue", 0, MAX_SCORE).persistent();
    public final ArrayProperty<Knockout> knockouts = arrayProperty("knockouts", Knockout.class, KNOCKOUTS_KEPT);

    private boolean isKeepingScore = true;
    private long shots;
    private long hits;

    /** Server only: with false, a figure that is knocked out gets up where it is, and nobody scores. */
    public void keepScore(boolean isKept) {
        isKeepingScore = isKept;
    }

    /** Server only: how many shots have been checked. */
    public long shots() {
        return shots;
    }

    /** Server only. */
    public long hits() {
        return hits;
    }

    boolean isKeepingScore() {
        return isKeepingScore;
    }

    void onShot(boolean isHit) {
        shots++;
        hits += isHit ? 1 : 0;
    }

    void score(Figure winner, Figure loser) {
        IntProperty points = winner.team.get() == 0 ? red : blue;
        points.set(Math.min(MAX_SCORE, points.get() + 1));
        if (knockouts.size() == KNOCKOUTS_KEPT) {
            knockouts.remove(0);
        }
        knockouts.add(new Knockout(winner.name.get(), loser.name.get()));
    }
}
