package io.throng.loadtest.internal.scenario;

/** The path of one actor. Positions are metres with z up; yaw is degrees from +x toward +y. */
public interface Motion {
    void advance(double seconds);

    double x();

    double y();

    double z();

    double yaw();
}
