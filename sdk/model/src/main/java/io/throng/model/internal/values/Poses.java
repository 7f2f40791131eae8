package io.throng.model.internal.values;

import io.throng.model.Pose;
import io.throng.model.Rotation;
import io.throng.model.Vector3;
import java.util.List;

/**
 * Works on poses held in an array as x, y, z, yaw, pitch and roll, and on the key by which a rider names its parent. A rotation
 * applies the roll about the forward axis first, then the pitch, which raises the nose, and then the yaw.
 */
public final class Poses {
    public static final int SIZE = 6;
    public static final int YAW = 3;
    /** The longest chain of riders. */
    public static final int MAX_DEPTH = 8;
    /** The property that holds the key. While it is not 0, the movement's fields are relative to the parent. */
    public static final String PARENT = "movement.parent";

    /** The property that counts an actor's teleports. Two poses are not interpolated if their counts differ. */
    public static final String TELEPORTS = "movement.teleports";

    /** The properties that repeat an actor's angles at full precision, if it declares them. They are next to one another in the row. */
    public static final List<String> PRECISE_ANGLES = List.of("movement.yaw", "movement.pitch", "movement.roll");

    /** The count wraps at a prime, so that teleports at a regular interval do not add up to 0 between two updates. */
    public static final int TELEPORT_COUNTS = 31;

    /** The bit of a key that says that the rider walks on its parent. Without it, the rider is fixed in a seat. */
    public static final int WALKING = 1;

    private static final int GENERATION_BITS = 8;

    public static final int MAX_KEY = (ActorId.MAX_SLOTS << (GENERATION_BITS + 1)) + WALKING;

    private static final double VERTICAL = 1e-7;

    private Poses() {}

    /** A parent's slot and the low bits of its generation, which tell the parent from the slot's recent and next occupants. */
    public static int key(long parentId) {
        int generation = ActorId.generation(parentId) & ((1 << GENERATION_BITS) - 1);
        return (1 + (ActorId.slot(parentId) << GENERATION_BITS | generation)) << 1;
    }

    public static int slot(int key) {
        return ((key >>> 1) - 1) >>> GENERATION_BITS;
    }

    public static boolean names(int key, long parentId) {
        return (key & ~WALKING) == key(parentId);
    }

    public static boolean isWalking(int key) {
        return (key & WALKING) != 0;
    }

    /** Fills in a pose from the first {@code count} fields of a row. */
    public static void read(int[] fields, int count, double metresPerUnit, double[] pose) {
        for (int axis = 0; axis < SIZE; axis++) {
            int value = axis < count ? fields[axis] : 0;
            pose[axis] = axis < YAW ? value * metresPerUnit : Units.degrees(value);
        }
    }

    /** Converts a rider's local pose to its world pose, in place. Angles beyond the first {@code angles} are set to 0. */
    public static void toWorld(double[] rider, int angles, double[] parent) {
        rotate(rider, angles, parent, false);
        for (int axis = 0; axis < YAW; axis++) {
            rider[axis] += parent[axis];
        }
    }

    /** The inverse of {@link #toWorld}. */
    public static void toLocal(double[] rider, int angles, double[] parent) {
        for (int axis = 0; axis < YAW; axis++) {
            rider[axis] -= parent[axis];
        }
        rotate(rider, angles, parent, true);
    }

    /** Applies the rotation of {@code by} to a pose, or undoes it. */
    private static void rotate(double[] pose, int angles, double[] by, boolean isInverse) {
        if (by[4] == 0 && by[5] == 0) {
            double yaw = isInverse ? -by[YAW] : by[YAW];
            turn(pose, 0, 1, yaw);
            pose[YAW] += yaw - 360 * Math.floor((pose[YAW] + yaw + 180) / 360);
            return;
        }
        double yaw = pose[3], pitch = pose[4], roll = pose[5];
        rotateVector(pose, 0, by, isInverse);
        // The three angles' places hold the nose's direction for a moment, and then that of the left side.
        pose[3] = cos(yaw) * cos(pitch);
        pose[4] = sin(yaw) * cos(pitch);
        pose[5] = sin(pitch);
        rotateVector(pose, YAW, by, isInverse);
        double noseX = pose[3], noseY = pose[4], noseZ = pose[5];
        pose[3] = -sin(yaw) * cos(roll) - cos(yaw) * sin(pitch) * sin(roll);
        pose[4] = cos(yaw) * cos(roll) - sin(yaw) * sin(pitch) * sin(roll);
        pose[5] = cos(pitch) * sin(roll);
        rotateVector(pose, YAW, by, isInverse);
        double leftX = pose[3], leftY = pose[4], leftZ = pose[5];
        // Straight up or down, yaw and roll turn about one axis, so all of that rotation is reported as yaw.
        boolean isVertical = noseX * noseX + noseY * noseY < VERTICAL * VERTICAL;
        pose[3] = Math.toDegrees(isVertical ? Math.atan2(-leftX, leftY) : Math.atan2(noseY, noseX));
        pose[4] = angles < 2 ? 0 : Math.toDegrees(Math.asin(Math.max(-1, Math.min(1, noseZ))));
        pose[5] = angles < 3 || isVertical ? 0 : Math.toDegrees(Math.atan2(leftZ, noseX * leftY - noseY * leftX));
    }

    private static void rotateVector(double[] vector, int x, double[] by, boolean isInverse) {
        if (isInverse) {
            turn(vector, x, x + 1, -by[3]);
            turn(vector, x, x + 2, -by[4]);
            turn(vector, x + 1, x + 2, -by[5]);
        } else {
            turn(vector, x + 1, x + 2, by[5]);
            turn(vector, x, x + 2, by[4]);
            turn(vector, x, x + 1, by[3]);
        }
    }

    /** Turns a vector in the plane of two of its axes, from the first toward the second. */
    private static void turn(double[] vector, int first, int second, double degrees) {
        double cos = cos(degrees), sin = sin(degrees), along = vector[first];
        vector[first] = along * cos - vector[second] * sin;
        vector[second] = along * sin + vector[second] * cos;
    }

    /** The difference between two values of one element of a pose. For an angle it is the short way round. */
    public static double step(int axis, double from, double to) {
        return axis < YAW ? to - from : Math.IEEEremainder(to - from, 360);
    }

    public static Pose toPose(double[] pose) {
        return new Pose(
                new Vector3(pose[0], pose[1], pose[2]), new Rotation(wrap(pose[3]), wrap(pose[4]), wrap(pose[5])));
    }

    /** The pose in the first {@code count} fields of a row. */
    public static Pose toPose(int[] fields, int count, double metresPerUnit) {
        return new Pose(
                new Vector3(fields[0] * metresPerUnit, fields[1] * metresPerUnit, fields[2] * metresPerUnit),
                new Rotation(
                        Units.degrees(fields[3]),
                        count > 4 ? Units.degrees(fields[4]) : 0,
                        count > 5 ? Units.degrees(fields[5]) : 0));
    }

    private static double wrap(double degrees) {
        return Math.abs(degrees) <= 180 ? degrees : Math.IEEEremainder(degrees, 360);
    }

    private static double cos(double degrees) {
        return Math.cos(Math.toRadians(degrees));
    }

    private static double sin(double degrees) {
        return Math.sin(Math.toRadians(degrees));
    }
}
