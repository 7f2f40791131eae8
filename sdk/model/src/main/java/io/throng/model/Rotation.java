package io.throng.model;

/** Angles in degrees. Yaw turns from +x toward +y. */
public record Rotation(double yaw, double pitch, double roll) {
    public static final Rotation NONE = new Rotation(0, 0, 0);
}
