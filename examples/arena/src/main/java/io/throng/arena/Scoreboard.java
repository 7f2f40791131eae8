package io.throng.arena;

import io.throng.model.ArrayProperty;
import io.throng.model.BooleanProperty;
import io.throng.model.IntProperty;
import io.throng.model.MorpheusActor;

/** The game state: the score and the teams, which outlast a restart, the latest knockouts, and the world's timers. */
public final class Scoreboard extends MorpheusActor {
    private static final int MAX_SCORE = 1_000_000;
    private static final int KNOCKOUTS_KEPT = 5;

    public record Knockout(String winner, String loser) {}

    public final IntProperty red = intProperty("red", 0, MAX_SCORE).persistent();
    public final IntProperty blue = intProperty("blue", 0, MAX_SCORE).persistent();
    public final ArrayProperty<Knockout> knockouts = arrayProperty("knockouts", Knockout.class, KNOCKOUTS_KEPT);

    final SupplyDrop supplyDrop = new SupplyDrop(this);
    final Show show = new Show(this);
    final Teams teams = new Teams(this);

    private final BooleanProperty isKeepingScore =
            booleanProperty("isKeepingScore").initial(true).serverOnly();
    private final IntProperty shots = intProperty("shots", 0, Integer.MAX_VALUE).serverOnly();
    private final IntProperty hits = intProperty("hits", 0, Integer.MAX_VALUE).serverOnly();

    /** Server only: with false, a figure that is knocked out gets up where it is, nobody scores, and the start is not safe. */
    public void keepScore(boolean isKept) {
        isKeepingScore.set(isKept);
    }

    /** Server only: how many shots have been checked. */
    public long shots() {
        return shots.get();
    }

    /** Server only. */
    public long hits() {
        return hits.get();
    }

    boolean isKeepingScore() {
        return isKeepingScore.get();
    }

    void onShot(boolean isHit) {
        if (shots.get() < Integer.MAX_VALUE) {
            shots.set(shots.get() + 1);
            if (isHit) {
                hits.set(hits.get() + 1);
            }
        }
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
