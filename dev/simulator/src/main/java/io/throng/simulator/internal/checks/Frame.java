package io.throng.simulator.internal.checks;

import io.throng.model.Pose;
import io.throng.model.Rotation;
import io.throng.model.Vector3;
import io.throng.simulator.internal.game.Seat;

/** A body's position and axes. It is built from rotations about one axis at a time, so it shares no formula with the product. */
record Frame(Vector3 origin, Vector3 forward, Vector3 left, Vector3 up) {
    static Frame of(Pose pose) {
        return new Frame(pose.position(), new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1))
                .yawed(pose.rotation().yaw())
                .pitched(pose.rotation().pitch())
                .rolled(pose.rotation().roll());
    }

    /** The frame of what sits in this seat on this body. */
    Frame carry(Seat seat) {
        Vector3 offset = seat.local().position();
        Rotation turn = seat.local().rotation();
        Vector3 at = sum(sum(origin, 1, forward, offset.x()), 1, sum(left, offset.y(), up, offset.z()), 1);
        return new Frame(at, forward, left, up)
                .yawed(turn.yaw())
                .pitched(turn.pitch())
                .rolled(turn.roll());
    }

    private Frame yawed(double degrees) {
        return new Frame(origin, turn(forward, left, degrees), turn(left, forward, -degrees), up);
    }

    private Frame pitched(double degrees) {
        return new Frame(origin, turn(forward, up, degrees), left, turn(up, forward, -degrees));
    }

    private Frame rolled(double degrees) {
        return new Frame(origin, forward, turn(left, up, degrees), turn(up, left, -degrees));
    }

    private static Vector3 turn(Vector3 axis, Vector3 toward, double degrees) {
        return sum(axis, Math.cos(Math.toRadians(degrees)), toward, Math.sin(Math.toRadians(degrees)));
    }

    private static Vector3 sum(Vector3 one, double times, Vector3 other, double otherTimes) {
        return new Vector3(
                one.x() * times + other.x() * otherTimes,
                one.y() * times + other.y() * otherTimes,
                one.z() * times + other.z() * otherTimes);
    }
}
