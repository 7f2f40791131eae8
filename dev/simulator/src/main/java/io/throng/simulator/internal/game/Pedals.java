package io.throng.simulator.internal.game;

import io.throng.model.Pose;
import io.throng.model.Rotation;
import io.throng.model.Vector3;

/** A {@link Kart}'s input. {@code serial} names it, and rises with each that is made. */
public record Pedals(int serial, int eastCm, int northCm, int yaw) {
    public static final Pedals IDLE = new Pedals(0, 0, 0, 0);

    public Pose move(Pose from) {
        Vector3 at = from.position();
        return new Pose(
                new Vector3(at.x() + eastCm / 100.0, at.y() + northCm / 100.0, at.z()), new Rotation(yaw, 0, 0));
    }

    /** The next reading of a gauge that depends on every input, and on their order. */
    public int wind(int gauge) {
        return (31 * gauge + serial) % 1_000_000;
    }
}
