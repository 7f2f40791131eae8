package io.throng.simulator.internal.checks;

import io.throng.client.Crowd;
import io.throng.model.Pose;
import io.throng.model.Vector3;
import io.throng.simulator.internal.game.PoseVariable;
import io.throng.simulator.internal.game.Seat;
import io.throng.simulator.internal.game.Subject;
import io.throng.simulator.internal.stage.Invariant;
import io.throng.simulator.internal.stage.Player;
import io.throng.simulator.internal.stage.Stage;
import io.throng.simulator.internal.stage.Violation;
import java.util.Optional;

/** Two clients in three call {@code Crowd.fill}. Every number must be finite, and at rest each actor must be drawn in its place. */
public final class Drawing implements Invariant {
    private static final String PROMISE = "crowd";
    private static final int STEPS_PER_FRAME = 11;

    /** Allows for the rounding of floats. */
    private static final double SLACK_METRES = 0.001;

    private final Stage stage;
    private final Runnable countFrame;
    private float[] poses = {};
    private int steps;

    public Drawing(Stage stage) {
        this.stage = stage;
        countFrame = stage.counts.checker("frames");
    }

    @Override
    public void afterStep() {
        if (++steps % STEPS_PER_FRAME == 0) {
            stage.players.stream().filter(Drawing::draws).forEach(this::draw);
        }
    }

    @Override
    public Optional<Violation> unsettled() {
        for (Player player : stage.players.stream().filter(Drawing::draws).toList()) {
            Crowd crowd = draw(player);
            for (int index = 0; index < crowd.count(); index++) {
                int at = index * Crowd.STRIDE;
                var drawn = new Vector3(poses[at], poses[at + 1], poses[at + 2]);
                Subject copy = (Subject) crowd.actor(index);
                Vector3 meant = meant(player, crowd, copy);
                if (drawn.distanceTo(meant)
                        > Math.sqrt(3) * stage.sight(player, copy.level()).metres() + SLACK_METRES) {
                    return Optional.of(new Violation(
                            PROMISE,
                            player + " draws " + copy + " in the " + copy.level() + " at " + drawn + ", not " + meant));
                }
            }
        }
        return Optional.empty();
    }

    /** Where an actor should be drawn: at the model's position, or for a rider in its seat on its parent as drawn. */
    private Vector3 meant(Player player, Crowd crowd, Subject copy) {
        PoseVariable variable = copy.pose().orElseThrow();
        Object place = stage.lifeOf(copy).latest(variable);
        if (place instanceof Seat seat) {
            Pose parent = crowd.pose(
                    variable.movement().parent().orElseThrow(), player.world().time());
            return Frame.of(parent).carry(seat).origin();
        }
        return ((Pose) place).position();
    }

    private Crowd draw(Player player) {
        Crowd crowd = player.client().crowd();
        if (poses.length < crowd.count() * Crowd.STRIDE) {
            poses = new float[2 * crowd.count() * Crowd.STRIDE];
        }
        int floats = crowd.fill(player.world().time(), poses) * Crowd.STRIDE;
        for (int at = 0; at < floats; at++) {
            if (!Float.isFinite(poses[at])) {
                throw new Violation(
                        PROMISE, player + " draws " + crowd.actor(at / Crowd.STRIDE) + " with " + poses[at]);
            }
        }
        countFrame.run();
        return crowd;
    }

    private static boolean draws(Player player) {
        return player.number % 3 != 0 && player.canAct();
    }
}
