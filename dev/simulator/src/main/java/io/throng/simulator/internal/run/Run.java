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
    private final Families families;
    private final Scheduler scheduler;
    private final Restart restart;

    private Run(Stage stage) {
        this.stage = stage;
        families = new Families(stage);
        restart = new Restart(stage);
        scheduler = new Scheduler(stage, families);
        stage.checks.add(scheduler);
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
            stage.checks.fail(e);
        }
        return new Outcome(
                seed, stage.setup, stage.simulation.nowNs(), stage.fingerprint(), stage.counts, stage.checks.failure());
    }

    private void play() {
        families.population.start();
        for (int player = 0; player < stage.setup.players(); player++) {
            families.attendance.join();
        }
        while (isSound() && nowNs() < stage.setup.seconds() * SECOND_NS) {
            long beforeNs = nowNs();
            step();
            stage.agenda.advance(nowNs());
            scheduler.schedule((double) (nowNs() - beforeNs) / SECOND_NS);
        }
    }

    private void heal() {
        scheduler.stop();
        stage.agenda.heal();
        // One more player ensures that there is a client to compare, and tests joining a world at rest.
        families.attendance.join();
    }

    /** Runs until every check passes twice in a row, since a packet that is still in flight could undo a single pass. */
    private void settle() {
        long deadlineNs = nowNs() + PATIENCE_NS;
        for (int goodLooks = 0; goodLooks < 2 && isSound(); ) {
            for (long endNs = nowNs() + LOOK_EVERY_NS; isSound() && nowNs() < endNs; ) {
                step();
            }
            Optional<Violation> unsettled = stage.checks.unsettled();
            goodLooks = unsettled.isEmpty() ? goodLooks + 1 : 0;
            if (nowNs() >= deadlineNs) {
                unsettled.ifPresent(stage.checks::fail);
            }
        }
    }

    private void step() {

        stage.simulation.step();
        if (stage.timeline.advance()) {
            stage.truth.endTick(stage.moveDelayTicks());
            stage.checks.all.onTickEnd();
        }
        stage.checks.all.afterStep();
        stage.timeline.endStep();
    }

    private boolean isSound() {
        return stage.checks.failure().isEmpty();
    }

    private long nowNs() {
        return stage.simulation.nowNs();
    }
}
