package io.throng.model.internal.values;

import io.throng.model.Pose;
import io.throng.model.Rotation;
import io.throng.model.Vector3;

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

    public static final int MAX_KEY = ActorId.MAX_SLOTS << 4;

    private static final double VERTICAL = 1e-7;

    private Poses() {}

    /** A parent's slot and the low bits of its generation, which tell the parent from the slot's recent and next occupants. */
    public static int key(long parentId) {
        return 1 + (ActorId.slot(parentId) << 4 | (ActorId.generation(parentId) & 15));
    }

    public static int slot(int key) {
        return (key - 1) >>> 4;
    }

    /** Converts a rider's offset and yaw to its world pose, in place. Angles beyond the first {@code angles} are set to 0. */
    public static void place(double[] rider, int angles, double[] parent) {
        double cy = cos(parent[3]), sy = sin(parent[3]);
        double cp = cos(parent[4]), sp = sin(parent[4]);
        double cr = cos(parent[5]), sr = sin(parent[5]);
        double forwardX = cy * cp, forwardY = sy * cp;
        double leftX = -sy * cr - cy * sp * sr, leftY = cy * cr - sy * sp * sr, leftZ = cp * sr;
        double x = rider[0], y = rider[1], z = rider[2];
        rider[0] = parent[0] + x * forwardX + y * leftX + z * (sy * sr - cy * sp * cr);
        rider[1] = parent[1] + x * forwardY + y * leftY + z * (-cy * sr - sy * sp * cr);
        rider[2] = parent[2] + x * sp + y * leftZ + z * cp * cr;
        double c = cos(rider[YAW]), s = sin(rider[YAW]);
        double noseX = forwardX * c + leftX * s, noseY = forwardY * c + leftY * s;
        // Straight up or down, yaw and roll turn about one axis, so all of that rotation is reported as yaw.
        boolean isVertical = noseX * noseX + noseY * noseY < VERTICAL * VERTICAL;
        rider[3] = Math.toDegrees(
                isVertical ? Math.atan2(forwardX * s - leftX * c, leftY * c - forwardY * s) : Math.atan2(noseY, noseX));
        rider[4] = angles < 2 ? 0 : Math.toDegrees(Math.asin(Math.max(-1, Math.min(1, sp * c + leftZ * s))));
        rider[5] = angles < 3 || isVertical ? 0 : Math.toDegrees(Math.atan2(leftZ * c - sp * s, cp * cr));
    }

    /** The difference between two values of one element of a pose. For an angle it is the short way round. */
    public static double step(int axis, double from, double to) {
        return axis < YAW ? to - from : Math.IEEEremainder(to - from, 360);
    }

    public static Pose toPose(double[] pose) {
        return new Pose(
                new Vector3(pose[0], pose[1], pose[2]),
                new Rotation(
                        Math.IEEEremainder(pose[3], 360),
                        Math.IEEEremainder(pose[4], 360),
                        Math.IEEEremainder(pose[5], 360)));
    }

    private static double cos(double degrees) {
        return Math.cos(Math.toRadians(degrees));
    }

    private static double sin(double degrees) {
        return Math.sin(Math.toRadians(degrees));
    }
}
