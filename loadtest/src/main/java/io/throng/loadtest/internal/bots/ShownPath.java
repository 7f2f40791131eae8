package io.throng.loadtest.internal.bots;

import io.throng.model.Vector3;

/**
 * Follows one viewer's pose of another bot, either as received or as smoothed, along the path of that bot's writes, to find when the pose passes each write. It
 * uses only positions, and so does not depend on what the smoother believes its own delay to be. Positions are in the foreground's units.
 */
final class ShownPath {
    /** A pose that is further than this from the path is not on it, as when it rides on something. It is 1 m in the default profile. */
    private static final double MAX_UNITS_OFF_PATH = 100;

    /** Writes are rounded to whole units, so a smaller difference in distance does not tell two parts of the path apart. */
    private static final double ROUNDING_UNITS = 1;

    interface Listener {
        void onPassed(long dueNs, long passedNs);
    }

    private final WriteLog log;
    private final long tickNs;

    /** The number of the last write that the pose has passed, plus its fraction of the way to the next. NaN if that is unknown. */
    private double progress = Double.NaN;

    private long lookedNs;

    /** The last write that {@link #receive} has reported or passed over. */
    private long received;

    /** The log must hold at least one write. */
    ShownPath(WriteLog log, long tickNs) {
        this.log = log;
        this.tickNs = tickNs;
    }

    /** The bot has left the viewer's foreground, so the writes until the next look are not reported. */
    void forget() {
        progress = Double.NaN;
    }

    /**
     * Reports each write that the pose has passed since the last look. The moment is interpolated between the two looks, but is never
     * more than a tick ago, so a viewer's stall counts.
     */
    void look(Vector3 pose, long nowNs, Listener listener) {
        double next = locate(pose);
        if (next > progress) {
            long spanNs = Math.min(nowNs - lookedNs, tickNs);
            for (long write = Math.max((long) progress + 1, log.oldest()); write <= next; write++) {
                listener.onPassed(log.dueNs(write), nowNs - Math.round(spanNs * (next - write) / (next - progress)));
            }
        }
        progress = next < progress ? progress : next;
        lookedNs = nowNs;
    }

    /**
     * Reports each write that has gone into the received pose since the last call, the skipped ones too, so that a stall counts in
     * full. The engine may publish a pose that is only part of the way to a write. The rest of that way, as a share of a tick, is added to
     * that write's time.
     */
    void receive(Vector3 pose, long nowNs, Listener listener) {
        double next = locate(pose);
        if (!Double.isNaN(next)) {
            long passed = (long) next;
            long reached =
                    next > passed && pose.distanceTo(log.position(passed)) > 2 * ROUNDING_UNITS ? passed + 1 : passed;
            received = Double.isNaN(progress) ? reached : received;
            for (long write = Math.max(received + 1, log.oldest()); write <= reached; write++) {
                listener.onPassed(log.dueNs(write), nowNs + Math.round(tickNs * Math.max(0, write - next)));
            }
            received = Math.max(received, reached);
        }
        progress = next < progress ? progress : next;
    }

    /** The pose's place on the path, as {@link #progress} counts it. A segment has the number of the write at which it starts. */
    private double locate(Vector3 pose) {
        // A path can cross or retrace itself. A known pose is sought forwards from where it was, and a new one
        // backwards from the end.
        boolean isKnown = !Double.isNaN(progress);
        long best = isKnown ? Math.max((long) progress, log.oldest()) : log.newest();
        double nearest = distance(best, pose);
        int direction = isKnown ? 1 : -1;
        for (long segment = best + direction;
                segment >= log.oldest() && segment <= log.newest();
                segment += direction) {
            double distance = distance(segment, pose);
            if (distance < nearest - ROUNDING_UNITS || (segment == best + 1 && fraction(best, pose) == 1)) {
                best = segment;
                nearest = distance;
            }
        }
        return nearest > MAX_UNITS_OFF_PATH ? Double.NaN : best + fraction(best, pose);
    }

    /** How far along a segment its nearest point to the pose is, from 0 to 1. The newest write's segment has no length. */
    private double fraction(long segment, Vector3 pose) {
        if (segment == log.newest()) {
            return 0;
        }
        Vector3 start = log.position(segment);
        Vector3 end = log.position(segment + 1);
        double length = start.distanceTo(end);
        double fromStart = pose.distanceTo(start);
        double fromEnd = pose.distanceTo(end);
        double along = (length * length + fromStart * fromStart - fromEnd * fromEnd) / (2 * length);
        // A pose that comes to rest on a write may fall short of it by the error of a float.
        return along > length - ROUNDING_UNITS / 100 ? 1 : Math.max(0, along / length);
    }

    private double distance(long segment, Vector3 pose) {
        Vector3 start = log.position(segment);
        Vector3 end = log.position(Math.min(segment + 1, log.newest()));
        double part = fraction(segment, pose);
        return pose.distanceTo(new Vector3(
                start.x() + part * (end.x() - start.x()),
                start.y() + part * (end.y() - start.y()),
                start.z() + part * (end.z() - start.z())));
    }
}
