package io.throng.simulator.internal.game;

import io.throng.model.Level;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.Pose;
import io.throng.model.Rotation;
import io.throng.model.RotationAxes;
import io.throng.model.Vector3;
import java.util.random.RandomGenerator;

/**
 * An actor's movement. It is mostly steady, which the codecs predict, with turns and jumps, which they do not. The value
 * is a {@link Pose}, or a {@link Seat} while the actor rides on another.
 */
public final class PoseVariable extends Variable {
    private static final int HALF_WIDTH_CM = 6000;
    private static final double METRES_PER_UNIT = 0.01;
    /** Each teleport raises an actor by this much, and clients never change its height, so a write shows which teleport it follows. */
    private static final double STOREY_METRES = 2;

    private final Movement movement;
    private final RotationAxes axes;
    private Vector3 stride = Vector3.ZERO;
    private Rotation heading = Rotation.NONE;

    PoseVariable(Movement movement, RotationAxes axes) {
        super("movement", movement, new Pose(Vector3.ZERO, Rotation.NONE));
        this.movement = movement;
        this.axes = axes;
        at(Level.BACKGROUND);
    }

    @Override
    public Object read() {
        return movement.isAttached()
                ? new Seat(movement.parent().map(MorpheusActor::id).orElse(0L), Vector3.ZERO, 0)
                : inWorld();
    }

    public Movement movement() {
        return movement;
    }

    public RotationAxes axes() {
        return axes;
    }

    /** To the centimetre, which is all that is stored or sent. */
    public Pose inWorld() {
        Pose exact = movement.pose();
        Vector3 at = exact.position();
        return new Pose(new Vector3(stored(at.x()), stored(at.y()), stored(at.z())), exact.rotation());
    }

    @Override
    public Object write(Supply supply, Object last) {
        RandomGenerator random = supply.random;
        if (stride.equals(Vector3.ZERO) || random.nextInt(10) == 0) {
            turn(random);
        }
        Vector3 from = (last instanceof Pose pose ? pose : inWorld()).position();
        Vector3 to = last.equals(blank()) || random.nextInt(25) == 0
                ? anywhere(random, from.z())
                : new Vector3(from.x() + stride.x(), from.y() + stride.y(), from.z() + stride.z());
        movement.moveTo(to.x(), to.y(), to.z());
        movement.rotate(heading.yaw(), heading.pitch(), heading.roll());
        return last instanceof Seat ? last : new Pose(to, heading);
    }

    /** On the server. Returns the pose that was meant. */
    public Object teleport(Supply supply, Object last) {
        Pose from = (Pose) last;
        Vector3 to = anywhere(supply.random, from.position().z() + STOREY_METRES);
        movement.teleport(to.x(), to.y(), to.z());
        return new Pose(to, from.rotation());
    }

    /** Whether no teleport lies between two poses of an actor that a client moves. */
    public static boolean areOnOneStorey(Pose one, Pose other) {
        return Math.abs(one.position().z() - other.position().z()) < STOREY_METRES / 2;
    }

    @Override
    public boolean shows(Object truth, Object seen, Sight sight) {
        if (!(truth instanceof Pose one && seen instanceof Pose other)) {
            return truth instanceof Seat seat
                    && seen instanceof Seat shown
                    && (shown.parentId() == seat.parentId() || shown.parentId() == 0);
        }
        return Math.abs(one.position().x() - other.position().x()) <= sight.metres()
                && Math.abs(one.position().y() - other.position().y()) <= sight.metres()
                && Math.abs(one.position().z() - other.position().z()) <= sight.metres()
                && between(one.rotation().yaw(), other.rotation().yaw()) <= sight.degrees()
                && between(one.rotation().pitch(), other.rotation().pitch()) <= sight.degrees()
                && between(one.rotation().roll(), other.rotation().roll()) <= sight.degrees();
    }

    @Override
    public boolean isCorrectable() {
        return true;
    }

    private void turn(RandomGenerator random) {
        stride = new Vector3(metres(random, 80), metres(random, 80), hasClientAuthority() ? 0 : metres(random, 5));
        heading = axes == RotationAxes.YAW
                ? new Rotation(degrees(random), 0, 0)
                : new Rotation(degrees(random), degrees(random), degrees(random));
    }

    private static Vector3 anywhere(RandomGenerator random, double z) {
        return new Vector3(metres(random, HALF_WIDTH_CM), metres(random, HALF_WIDTH_CM), z);
    }

    private static double metres(RandomGenerator random, int maxCm) {
        return random.nextInt(-maxCm, maxCm + 1) / 100.0;
    }

    private static double stored(double metres) {
        return Math.rint(metres / METRES_PER_UNIT) * METRES_PER_UNIT;
    }

    private static double degrees(RandomGenerator random) {
        return random.nextInt(-180, 180);
    }

    private static double between(double degrees, double other) {
        return Math.abs(Math.IEEEremainder(degrees - other, 360));
    }
}
