package io.throng.simulator.internal.checks;

import io.throng.model.Pose;
import io.throng.model.RotationAxes;
import io.throng.model.Vector3;
import io.throng.simulator.internal.game.PoseVariable;
import io.throng.simulator.internal.game.Seat;
import io.throng.simulator.internal.game.Sight;
import io.throng.simulator.internal.game.Subject;
import io.throng.simulator.internal.stage.Invariant;
import io.throng.simulator.internal.stage.Stage;
import io.throng.simulator.internal.stage.Violation;
import io.throng.simulator.internal.truth.Life;
import io.throng.simulator.internal.truth.Truth;
import java.util.Optional;

/**
 * Checks that a rider is in its seat, relative to the same side's copy of its parent: on the server after every tick, and on
 * every client at rest. Other checks compare the actor at the bottom of each stack with the model.
 */
public final class Riders implements Invariant {
    private final Stage stage;
    private final Runnable countRider;
    private int lastTick;

    public Riders(Stage stage) {
        this.stage = stage;
        countRider = stage.counts.checker("riders-at-rest");
    }

    @Override
    public void afterStep() {
        if (stage.timeline.tick() != lastTick) {
            lastTick = stage.timeline.tick();
            for (Life life : stage.truth.living()) {
                if (life.carrier().isPresent()) {
                    difference(SERVER, life, life.actor(), Sight.EXACT).ifPresent(violation -> {
                        throw violation;
                    });
                }
            }
        }
    }

    @Override
    public Optional<Violation> unsettled() {
        return stage.present().stream()
                .flatMap(player -> stage.truth.living().stream()
                        .filter(life -> life.carrier().isPresent())
                        .flatMap(life -> player
                                .copyOf(life)
                                .flatMap(copy -> {
                                    countRider.run();
                                    return difference(player.number, life, copy, stage.sight(player, copy.level()));
                                })
                                .stream()))
                .findFirst();
    }

    private static Optional<Violation> difference(int side, Life life, Subject copy, Sight sight) {
        PoseVariable pose = copy.pose().orElseThrow();
        Seat seat = (Seat) life.latest(pose);
        Optional<Pose> parent = pose.movement()
                .parent()
                .filter(actor -> actor.id() == seat.parentId())
                .map(actor -> ((Subject) actor).pose().orElseThrow().movement().pose());
        Pose shown = pose.movement().pose();
        // A walker's local pose is rounded to the centimetre, and has up to three angles.
        Sight allowed = seat.isOnFoot() ? new Sight(sight.metres() + 0.005, 3 * sight.degrees(), sight.holds()) : sight;
        if (parent.isPresent() && agree(Frame.of(parent.get()).carry(seat), Frame.of(shown), pose.axes(), allowed)) {
            return Optional.empty();
        }
        return Optional.of(new Violation(
                "riders",
                Truth.nameOf(side) + " has " + life + " at " + shown + ", not in " + seat + " on "
                        + parent.map(Pose::toString).orElse("its parent")));
    }

    private static boolean agree(Frame meant, Frame shown, RotationAxes axes, Sight sight) {
        double radians = Math.toRadians(sight.degrees());
        if (meant.origin().distanceTo(shown.origin()) > Math.sqrt(3) * sight.metres()) {
            return false;
        }
        if (axes == RotationAxes.YAW) {
            // A rider that has only a yaw stays upright, and faces the way that its seat does as seen from above.
            var heading = new Vector3(meant.forward().x(), meant.forward().y(), 0);
            double length = heading.distanceTo(Vector3.ZERO);
            return heading.distanceTo(new Vector3(
                            shown.forward().x() * length, shown.forward().y() * length, 0))
                    <= 2 * radians;
        }
        return meant.forward().distanceTo(shown.forward()) <= radians
                && meant.up().distanceTo(shown.up()) <= radians;
    }
}
