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

    default void toFields(double metresPerUnit, int[] fields) {
        fields[0] = Units.position(x(), metresPerUnit);
        fields[1] = Units.position(y(), metresPerUnit);
        fields[2] = Units.position(z(), metresPerUnit);
        fields[ActorType.YAW] = Units.angle(yaw());
    }
}
