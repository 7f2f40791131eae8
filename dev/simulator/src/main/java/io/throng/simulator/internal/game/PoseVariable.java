package io.throng.simulator.internal.game;

import io.throng.model.Level;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.Pose;
import io.throng.model.Rotation;
import io.throng.model.RotationAxes;
import io.throng.model.Vector3;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/**
 * An actor's movement. It is mostly steady, which the codecs predict, with turns and jumps, which they do not. The value
 * is a {@link Pose}, or a {@link Seat} while the actor rides on another.
 */
public final class PoseVariable extends Variable {
    /** A little less than the furthest that an actor may step onto another from, so that some steps are refused. */
    private static final double DECK_METRES = 100;

    private static final int HALF_WIDTH_CM = 6000;
    private static final double METRES_PER_UNIT = 0.01;
    /** Each teleport raises an actor by this much, and clients never change its height, so a write shows which teleport it follows. */
    private static final double STOREY_METRES = 2;

    private final Movement movement;
    private final RotationAxes axes;
    private boolean isBase;
    private double groundZ;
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
                ? new Seat(
                        movement.parent().map(MorpheusActor::id).orElse(0L),
                        stored(movement.localPose()),
                        movement.isOnBase())
                : inWorld();
    }

    public Movement movement() {
        return movement;
    }

    /** A base's angles are sent unrounded, so the crowd's types are not bases. */
    PoseVariable walkable() {
        movement.walkable(DECK_METRES);
        isBase = true;
        return this;
    }

    public boolean isBase() {
        return isBase;
    }

    public RotationAxes axes() {
        return axes;
    }

    /** To the centimetre, which is all that is stored or sent. */
    public Pose inWorld() {
        return stored(movement.pose());
    }

    /** Steps onto a base, and returns the new value. */
    public Object stepOnto(PoseVariable base) {
        groundZ = movement.isAttached() ? groundZ : movement.z();
        movement.stepOnto(base.movement);
        return read();
    }

    /** On a client: steps off any base, back to the storey that it left, and returns the new value. */
    public Object stepOff() {
        if (movement.isOnBase()) {
            movement.stepOff();
            movement.moveTo(movement.x(), movement.y(), groundZ);
        }
        return read();
    }

    /** On a client: teleports within its storey, and returns the new value. */
    public Object blink(Supply supply) {
        Vector3 to = anywhere(supply.random, movement.isAttached() ? groundZ : movement.z());
        movement.teleport(to.x(), to.y(), to.z());
        return read();
    }

    @Override
    public Object write(Supply supply, Object last) {
        RandomGenerator random = supply.random;
        if (stride.equals(Vector3.ZERO) || random.nextInt(10) == 0) {
            turn(random);
        }
        Vector3 from = localOf(last).position();
        Vector3 to = last.equals(blank()) || random.nextInt(25) == 0
                ? anywhere(random, from.z())
                : new Vector3(from.x() + stride.x(), from.y() + stride.y(), from.z() + stride.z());
        if (last instanceof Seat seat && seat.isOnFoot()) {
            movement.moveLocal(to.x(), to.y(), to.z());
            movement.rotateLocal(heading.yaw(), heading.pitch(), heading.roll());
            return new Seat(seat.parentId(), new Pose(to, heading), true);
        }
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
        Pose one = localOf(truth);
        Pose other = localOf(seen);
        return haveOneParent(truth, seen)
                && Math.abs(one.position().x() - other.position().x()) <= sight.metres()
                && Math.abs(one.position().y() - other.position().y()) <= sight.metres()
                && Math.abs(one.position().z() - other.position().z()) <= sight.metres()
                && between(one.rotation().yaw(), other.rotation().yaw()) <= sight.degrees()
                && between(one.rotation().pitch(), other.rotation().pitch()) <= sight.degrees()
                && between(one.rotation().roll(), other.rotation().roll()) <= sight.degrees();
    }

    /** The engine publishes a client's moves at the ticks' times, so a pose may lie on the straight line between two of them. */
    @Override
    public boolean showsBetween(Object earlier, Object later, Object seen, Sight sight) {
        Pose from = localOf(earlier);
        Pose to = localOf(later);
        Pose shown = localOf(seen);
        double length = from.position().distanceTo(to.position());
        double fromStart = shown.position().distanceTo(from.position());
        double fromEnd = shown.position().distanceTo(to.position());
        double along = length == 0 ? 0 : (length * length + fromStart * fromStart - fromEnd * fromEnd) / (2 * length);
        double offLine = along <= 0
                ? fromStart
                : along >= length ? fromEnd : Math.sqrt(Math.max(0, fromStart * fromStart - along * along));
        return hasClientAuthority()
                && haveOneParent(earlier, later)
                && haveOneParent(earlier, seen)
                && offLine <= Math.sqrt(3) * (sight.metres() + METRES_PER_UNIT / 2)
                && Stream.<ToDoubleFunction<Rotation>>of(Rotation::yaw, Rotation::pitch, Rotation::roll)
                        .allMatch(angle -> {
                            double start = angle.applyAsDouble(from.rotation());
                            double end = angle.applyAsDouble(to.rotation());
                            double at = angle.applyAsDouble(shown.rotation());
                            return between(start, at) + between(at, end) <= between(start, end) + 2 * sight.degrees();
                        });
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

    private static Pose localOf(Object value) {
        return value instanceof Seat seat ? seat.local() : (Pose) value;
    }

    private static boolean haveOneParent(Object truth, Object seen) {
        return truth instanceof Seat seat
                ? seen instanceof Seat shown
                        && shown.isOnFoot() == seat.isOnFoot()
                        && (shown.parentId() == seat.parentId() || shown.parentId() == 0 || seat.parentId() == 0)
                : seen instanceof Pose;
    }

    private static Pose stored(Pose exact) {
        Vector3 at = exact.position();
        return new Pose(new Vector3(stored(at.x()), stored(at.y()), stored(at.z())), exact.rotation());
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
