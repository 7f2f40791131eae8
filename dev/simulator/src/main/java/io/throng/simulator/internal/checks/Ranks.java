package io.throng.simulator.internal.checks;

import io.throng.model.Level;
import io.throng.model.Pose;
import io.throng.model.Vector3;
import io.throng.simulator.internal.game.Subject;
import io.throng.simulator.internal.stage.Invariant;
import io.throng.simulator.internal.stage.Player;
import io.throng.simulator.internal.stage.Stage;
import io.throng.simulator.internal.stage.Violation;
import io.throng.simulator.internal.truth.Life;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Checks that ranking gives no actor a level above its type's maximum. At rest it also checks that no actor has a place in a level
 * while one that is clearly nearer, by its type's weight, has none.
 */
public final class Ranks implements Invariant {
    private static final String PROMISE = "ranking";

    /** An actor that has a place counts as this much of its distance. */
    private static final double HOLDER_BIAS = 0.9;

    private static final double SLACK_METRES = 0.1;

    private record Rank(Subject copy, double weightedMetres) {}

    private final Stage stage;
    private final Runnable countCapped;
    private final Runnable countWeighted;

    public Ranks(Stage stage) {
        this.stage = stage;
        countCapped = stage.counts.checker("actors-at-their-maximum-level");
        countWeighted = stage.counts.checker("places-won-by-weight");
    }

    @Override
    public void onBegin(int side, Subject actor) {
        if (side != SERVER) {
            onLevel(side, actor);
        }
    }

    @Override
    public void onLevel(int number, Subject actor) {
        if (actor.ceiling() == Level.FOREGROUND || mayBeExempt(stage.player(number), stage.lifeOf(actor))) {
            return;
        }
        if (!actor.ceiling().includes(actor.level())) {
            throw new Violation(PROMISE, stage.player(number) + " holds " + actor + " in the " + actor.level());
        }
        if (actor.level() == Level.MIDGROUND) {
            countCapped.run();
        }
    }

    @Override
    public Optional<Violation> unsettled() {
        for (Player player : stage.present()) {
            List<Vector3> viewpoint = player.outlook.locate(stage.truth, player.number, stage.moveDelayTicks(), true);
            if (viewpoint.size() == 1) {
                List<Rank> ranks = ranksFrom(player, viewpoint.get(0));
                Optional<String> problem =
                        misranked(ranks, Level.FOREGROUND).or(() -> misranked(ranks, Level.MIDGROUND));
                if (problem.isPresent()) {
                    return problem.map(text -> new Violation(PROMISE, player + " holds " + text));
                }
            }
        }
        return Optional.empty();
    }

    /** Leaves out riders, whose places a gateway only estimates. */
    private List<Rank> ranksFrom(Player player, Vector3 viewpoint) {
        List<Rank> ranks = new ArrayList<>();
        for (Subject copy : player.world().actors(Subject.class)) {
            Life life = stage.lifeOf(copy);
            if (copy.pose().map(life::latest).orElse(copy) instanceof Pose pose && !mayBeExempt(player, life)) {
                ranks.add(new Rank(copy, pose.position().distanceTo(viewpoint) / copy.weight()));
            }
        }
        return ranks;
    }

    private Optional<String> misranked(List<Rank> ranks, Level level) {
        Comparator<Rank> byDistance = Comparator.comparingDouble(Rank::weightedMetres);
        Rank furthestIn = ranks.stream()
                .filter(rank -> rank.copy.level() == level)
                .max(byDistance)
                .orElse(null);
        Rank nearestOut = ranks.stream()
                .filter(rank -> !rank.copy.level().includes(level)
                        && rank.copy.ceiling().includes(level))
                .min(byDistance)
                .orElse(null);
        if (furthestIn == null || nearestOut == null) {
            return Optional.empty();
        }
        if (HOLDER_BIAS * furthestIn.weightedMetres > nearestOut.weightedMetres + SLACK_METRES) {
            return Optional.of(furthestIn + " in the " + level + ", but not " + nearestOut);
        }
        if (furthestIn.copy.weight() > nearestOut.copy.weight()) {
            countWeighted.run();
        }
        return Optional.empty();
    }

    private static boolean mayBeExempt(Player player, Life life) {
        return life.wasEverFavoured() || life.wasEverHeldBy(player.number) || player.outlook.everPinned.contains(life);
    }
}
