package io.throng.loadtest.internal.trace;

import io.throng.loadtest.internal.motion.Motion;

/** Plays one track forth and back without end, in straight lines between its samples. Never allocates. */
final class Replay implements Motion {
    /** Slower than this is a standing person's sway or the tracker's noise, which would spin the yaw. */
    private static final double STANDING_METRES_PER_SECOND = 0.05;

    private final Track track;
    private final double shiftX;
    private final double shiftY;

    /** One round trip is the track forward and then backward. */
    private double secondsIntoRoundTrip;

    /** The sample that begins the stretch being walked. */
    private int sample;

    private double x;
    private double y;
    private double z;
    private double yaw;

    /** {@code startSeconds} is at most the track's duration. */
    Replay(Track track, double startSeconds, double shiftX, double shiftY) {
        this.track = track;
        this.shiftX = shiftX;
        this.shiftY = shiftY;
        secondsIntoRoundTrip = startSeconds;
        place();
        faceFirstMovement();
    }

    @Override
    public void advance(double seconds) {
        double fromX = x;
        double fromY = y;
        secondsIntoRoundTrip = (secondsIntoRoundTrip + seconds) % (2 * track.durationSeconds());
        place();
        face(x - fromX, y - fromY, seconds);
    }

    private void place() {
        double[] times = track.seconds;
        double now = Math.min(secondsIntoRoundTrip, 2 * track.durationSeconds() - secondsIntoRoundTrip);
        while (sample < times.length - 2 && times[sample + 1] <= now) {
            sample++;
        }
        while (sample > 0 && times[sample] > now) {
            sample--;
        }
        double share = (now - times[sample]) / (times[sample + 1] - times[sample]);
        x = shiftX + between(track.x, share);
        y = shiftY + between(track.y, share);
        z = between(track.z, share);
    }

    private double between(double[] values, double share) {
        return values[sample] + share * (values[sample + 1] - values[sample]);
    }

    private void faceFirstMovement() {
        for (int i = sample + 1; i < track.seconds.length; i++) {
            if (face(
                    track.x[i] - track.x[i - 1],
                    track.y[i] - track.y[i - 1],
                    track.seconds[i] - track.seconds[i - 1])) {
                return;
            }
        }
    }

    /** Faces the direction of a movement and returns true, unless the movement is too slow to count. */
    private boolean face(double dx, double dy, double seconds) {
        double sway = STANDING_METRES_PER_SECOND * seconds;
        boolean moves = dx * dx + dy * dy > sway * sway;
        if (moves) {
            yaw = Math.toDegrees(Math.atan2(dy, dx));
        }
        return moves;
    }

    @Override
    public double x() {
        return x;
    }

    @Override
    public double y() {
        return y;
    }

    @Override
    public double z() {
        return z;
    }

    @Override
    public double yaw() {
        return yaw;
    }
}
