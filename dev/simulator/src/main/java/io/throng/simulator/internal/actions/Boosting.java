package io.throng.simulator.internal.actions;

import io.throng.engine.internal.counters.EngineCounter;
import io.throng.simulator.internal.stage.Move;
import io.throng.simulator.internal.stage.Stage;
import io.throng.simulator.internal.stage.Violation;
import io.throng.simulator.internal.truth.Life;
import java.util.List;

/** Boosts actors, up to the cap and past it. */
public final class Boosting {
    private final Stage stage;
    private final Runnable countRefusal;

    public Boosting(Stage stage) {
        this.stage = stage;
        countRefusal = stage.counts.checker("refused-boosts");
    }

    public List<Move> moves() {
        return List.of(
                Move.on("boost", 2, () -> stage.anyLife(life -> !life.actor().isPrivate()), this::boost),
                Move.on("unboost", 0.8, () -> stage.anyLife(Life::isBoosted), life -> {
                    stage.truth.setBoosted(life, false);
                    life.actor().unboost();
                }));
    }

    private void boost(Life life) {
        long boosted = stage.truth.living().stream().filter(Life::isBoosted).count();
        boolean fits =
                life.isBoosted() || boosted < stage.setup.engine().limits().maxBoosted();
        long before = stage.counted(EngineCounter.BOOSTS_OVER_LIMIT);
        boolean answer = life.actor().boost();
        long counted = stage.counted(EngineCounter.BOOSTS_OVER_LIMIT) - before;
        stage.truth.setBoosted(life, fits);
        if (answer != fits || counted != (fits ? 0 : 1)) {
            throw new Violation(
                    "boosts",
                    "boosting " + life + " beside " + boosted + " others returned " + answer + " and counted " + counted
                            + " refusals");
        }
        for (Life each : stage.truth.living()) {
            if (each.actor().isBoosted() != each.isBoosted()) {
                throw new Violation("boosts", "the server is wrong about whether " + each + " is boosted");
            }
        }
        if (!fits) {
            countRefusal.run();
        }
    }
}
