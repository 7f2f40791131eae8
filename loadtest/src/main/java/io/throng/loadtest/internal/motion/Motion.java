package io.throng.loadtest.internal.motion;

import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.values.Units;

/** The path of one actor. Positions are metres with z up; yaw is degrees from +x toward +y. */
public interface Motion {
    void advance(double seconds);

    double x();

    double y();

    double z();

    double yaw();

    default void toLanes(double metresPerUnit, int[] lanes) {
        lanes[0] = Units.position(x(), metresPerUnit);
        lanes[1] = Units.position(y(), metresPerUnit);
        lanes[2] = Units.position(z(), metresPerUnit);
        lanes[ActorType.YAW] = Units.angle(yaw());
    }
}
