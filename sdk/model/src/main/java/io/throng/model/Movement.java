package io.throng.model;

import io.throng.model.internal.bits.MalformedException;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.types.ActorValues;
import io.throng.model.internal.values.Shape;
import io.throng.model.internal.values.Units;
import java.util.Arrays;

/**
 * An actor's position and rotation, replicated at every level with that level's precision. Positions are in metres,
 * with z up. Angles are in degrees, and read back from -180 up to 180. Whoever writes a position reads it back exactly,
 * so small steps add up.
 */
public final class Movement extends Replicated<Movement, Pose> {
    private final RotationAxes axes;
    private double exactX;
    private double exactY;
    private double exactZ;

    Movement(MorpheusActor actor, RotationAxes axes) {
        super(actor, "movement", Level.BACKGROUND);
        this.axes = axes;
    }

    public double x() {
        return coordinate(0, exactX);
    }

    public double y() {
        return coordinate(1, exactY);
    }

    public double z() {
        return coordinate(2, exactZ);
    }

    public double yaw() {
        return angle(0);
    }

    public double pitch() {
        return angle(1);
    }

    public double roll() {
        return angle(2);
    }

    public Vector3 position() {
        return new Vector3(x(), y(), z());
    }

    public Pose pose() {
        return new Pose(position(), new Rotation(yaw(), pitch(), roll()));
    }

    public double distanceTo(Movement other) {
        return position().distanceTo(other.position());
    }

    public void moveTo(double x, double y, double z) {
        place(x, y, z, false);
    }

    /** Server only: moves the actor even if a client has authority. That client's earlier writes are then ignored, and
     * no client smooths across the jump.
     */
    public void teleport(double x, double y, double z) {
        place(x, y, z, true);
    }

    public void face(double yaw) {
        int steps = steps(yaw);
        beforeWrite(false);
        lanes[ActorType.YAW] = steps;
        afterWrite(false);
    }

    /** Sets the rotation. Angles that the declared {@link RotationAxes} leave out stay 0. */
    public void rotate(double yaw, double pitch, double roll) {
        int yawSteps = steps(yaw);
        int pitchSteps = steps(pitch);
        int rollSteps = steps(roll);
        beforeWrite(false);
        lanes[ActorType.YAW] = yawSteps;
        if (axes.angles > 1) {
            lanes[ActorType.YAW + 1] = pitchSteps;
        }
        if (axes.angles > 2) {
            lanes[ActorType.YAW + 2] = rollSteps;
        }
        afterWrite(false);
    }

    @Override
    Pose value() {
        return pose();
    }

    @Override
    Shape shape() {
        return Shape.of(Shape.Kind.MOVEMENT, 0, axes.angles);
    }

    @Override
    void initialise() {
        Arrays.fill(lanes, 0, ActorType.YAW + axes.angles, 0);
    }

    @Override
    void validate(ActorValues values, int property) {
        for (int axis = 0; axis < ActorType.YAW; axis++) {
            if (Math.abs((long) values.lanes[axis]) > Units.MAX_POSITION) {
                throw new MalformedException("a position is out of range");
            }
        }
    }

    private int steps(double degrees) {
        try {
            return Units.angle(degrees);
        } catch (IllegalArgumentException e) {
            throw refused(e);
        }
    }

    private void place(double x, double y, double z, boolean overruling) {
        double metresPerUnit = actor.host().metresPerUnit();
        int unitsX;
        int unitsY;
        int unitsZ;
        try {
            unitsX = Units.position(x, metresPerUnit);
            unitsY = Units.position(y, metresPerUnit);
            unitsZ = Units.position(z, metresPerUnit);
        } catch (IllegalArgumentException e) {
            throw refused(e);
        }
        beforeWrite(overruling);
        lanes[0] = unitsX;
        lanes[1] = unitsY;
        lanes[2] = unitsZ;
        exactX = x;
        exactY = y;
        exactZ = z;
        afterWrite(overruling);
    }

    /** The exact value if the lane still holds its rounding, and otherwise what the network put there. */
    private double coordinate(int lane, double exact) {
        if (start < 0) {
            return 0;
        }
        double metresPerUnit = actor.host().metresPerUnit();
        return Math.rint(exact / metresPerUnit) == lanes[lane] ? exact : lanes[lane] * metresPerUnit;
    }

    private double angle(int axis) {
        return start < 0 || axis >= axes.angles ? 0 : Units.degrees(lanes[ActorType.YAW + axis]);
    }
}
