package io.throng.model;

/** Which angles of an actor's rotation are replicated. Each costs bits at every level. */
public enum RotationAxes {
    YAW(1),
    YAW_PITCH(2),
    YAW_PITCH_ROLL(3);

    final int angles;

    RotationAxes(int angles) {
        this.angles = angles;
    }
}
