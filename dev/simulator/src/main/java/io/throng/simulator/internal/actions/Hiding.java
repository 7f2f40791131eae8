package io.throng.simulator.internal.actions;

import io.throng.simulator.internal.game.Board;
import io.throng.simulator.internal.stage.Invariant;
import io.throng.simulator.internal.stage.Move;
import io.throng.simulator.internal.stage.Stage;
import io.throng.simulator.internal.stage.Violation;
import io.throng.simulator.internal.truth.Life;
import java.util.List;
import java.util.Optional;

/** Hides and shows actors, on their own and amid other changes to the same actor in one tick. */
public final class Hiding implements Invariant {
    private final Stage stage;
    private final Runnable countMixed;

    /** In some seeds no actor is hidden as it spawns. */
    private final boolean hidesSpawns;

    public Hiding(Stage stage) {
        this.stage = stage;
        countMixed = stage.counts.checker("changes-mixed-with-hiding");
        hidesSpawns = stage.random.nextInt(3) > 0;
    }

    /** {@code others} has the moves of each family that may be mixed with hiding. */
    public List<Move> moves(List<List<Move>> others) {
        return List.of(
                Move.on("hide", 1, () -> stage.anyLife(Hiding::canHide), this::hide),
                Move.on("hide-held", 1, this::anyHeld, this::hide),
                Move.on("show", 3, () -> stage.anyLife(Life::isHidden), this::show),
                Move.on("hide-amid-changes", 1, () -> stage.anyLife(Hiding::canHide), life -> stir(life, others)),
                Move.on("hide-held-amid-changes", 1, this::anyHeld, life -> stir(life, others)),
                Move.on("show-amid-changes", 1.5, () -> stage.anyLife(Life::isHidden), life -> stir(life, others)));
    }

    @Override
    public void onTickEnd() {
        stage.anyLife(life -> stage.server().isHidden(life.actor()) != life.isHidden())
                .ifPresent(life -> {
                    throw new Violation("roster", "the server is wrong about whether " + life + " is hidden");
                });
    }

    /** Hides some actors in their spawn's set-up. */
    void onSetUp(Life life) {
        if (hidesSpawns && canHide(life) && stage.random.nextInt(10) == 0) {
            hide(life);
        }
    }

    private Optional<Life> anyHeld() {
        return stage.anyLife(life -> canHide(life) && life.addressee() != 0);
    }

    private void stir(Life life, List<List<Move>> others) {
        stage.spotlight = life;
        for (int deeds = stage.random.nextInt(2, 8); deeds > 0 && life.isAlive(); deeds--) {
            if (stage.random.nextInt(3) > 0) {
                stage.any(others, family -> true)
                        .flatMap(family -> stage.any(family, move -> true))
                        .filter(move -> move.attempt().getAsBoolean())
                        .ifPresent(move -> countMixed.run());
            } else if (life.isHidden()) {
                show(life);
            } else {
                hide(life);
            }
        }
        stage.spotlight = null;
    }

    private void hide(Life life) {
        stage.checks.all.onHiding(life);
        stage.truth.hide(life);
        stage.server().hide(life.actor());
    }

    private void show(Life life) {
        stage.truth.show(life);
        stage.server().show(life.actor());
    }

    private static boolean canHide(Life life) {
        return !life.actor().isPrivate() && !(life.actor() instanceof Board);
    }
}
