package io.throng.simulator.internal.run;

import io.throng.link.internal.jvm.AgronaAccess;
import io.throng.simulator.internal.stage.Stage;
import io.throng.simulator.internal.stage.Violation;
import java.util.Optional;
import java.util.function.Consumer;

/** One seed, from an empty world to a verdict. */
public final class Run {
    private static final long SECOND_NS = 1_000_000_000L;
    private static final long LOOK_EVERY_NS = SECOND_NS / 2;
    private static final long PATIENCE_NS = 60 * SECOND_NS;

    static {
        AgronaAccess.open();
    }

    private final Stage stage;
    private final Cast cast;
    private final Director director;
    private final Restart restart;

    private Run(Stage stage) {
        this.stage = stage;
        cast = new Cast(stage);
        restart = new Restart(stage);
        director = new Director(stage, cast);
        stage.jury.add(director);
    }

    public static Outcome of(long seed) {
        return of(seed, stage -> {});
    }

    /** {@code meddler} is given the stage before anything happens on it. */
    static Outcome of(long seed, Consumer<Stage> meddler) {
        var stage = new Stage(seed);
        var run = new Run(stage);
        meddler.accept(stage);
        try {
            run.play();
            run.heal();
            run.settle();
            if (run.isSound() && stage.random.nextInt(4) == 0) {
                run.restart.play();
            }
        } catch (RuntimeException | AssertionError e) {
            stage.jury.fail(e);
        }
        return new Outcome(
                seed, stage.setup, stage.simulation.nowNs(), stage.fingerprint(), stage.counts, stage.jury.failure());
    }

    private void play() {
        cast.population.start();
        for (int player = 0; player < stage.setup.players(); player++) {
            cast.attendance.join();
        }
        while (isSound() && nowNs() < stage.setup.seconds() * SECOND_NS) {
            long beforeNs = nowNs();
            step();
            stage.agenda.advance(nowNs());
            director.direct((double) (nowNs() - beforeNs) / SECOND_NS);
        }
    }

    private void heal() {
        director.stop();
        stage.agenda.heal();
        // So that someone is left to compare, and someone joins a world at rest.
        cast.attendance.join();
    }

    /** Everything has to be right twice running, since what is still in flight could yet undo it. */
    private void settle() {
        long deadlineNs = nowNs() + PATIENCE_NS;
        for (int goodLooks = 0; goodLooks < 2 && isSound(); ) {
            for (long endNs = nowNs() + LOOK_EVERY_NS; isSound() && nowNs() < endNs; ) {
                step();
            }
            Optional<Violation> unsettled = stage.jury.unsettled();
            goodLooks = unsettled.isEmpty() ? goodLooks + 1 : 0;
            if (nowNs() >= deadlineNs) {
                unsettled.ifPresent(stage.jury::fail);
            }
        }
    }

    private void step() {
        stage.simulation.step();
        stage.jury.afterStep();
    }

    private boolean isSound() {
        return stage.jury.failure().isEmpty();
    }

    private long nowNs() {
        return stage.simulation.nowNs();
    }
}
