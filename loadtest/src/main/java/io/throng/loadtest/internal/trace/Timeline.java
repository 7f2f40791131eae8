package io.throng.loadtest.internal.trace;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Who is present when. Stretches with nobody in view are cut out, so every moment has someone. */
final class Timeline {
    /** A person, and how far into their track they are. */
    record Presence(Track track, double seconds) {}

    private record Entrance(Track track, double seconds) {}

    private final List<Entrance> entrances = new ArrayList<>();
    private final double lengthSeconds;

    Timeline(List<Track> tracks) {
        double cutSeconds = 0;
        double endSeconds = 0;
        for (Track track : tracks.stream()
                .sorted(Comparator.comparingDouble(each -> each.startSeconds))
                .toList()) {
            cutSeconds += Math.max(0, track.startSeconds - endSeconds);
            endSeconds = Math.max(endSeconds, track.endSeconds());
            entrances.add(new Entrance(track, track.startSeconds - cutSeconds));
        }
        lengthSeconds = endSeconds - cutSeconds;
    }

    /** Everyone present at {@code share} of the way through, from 0 up to 1. */
    List<Presence> at(double share) {
        List<Presence> present = new ArrayList<>();
        for (Entrance entrance : entrances) {
            double seconds = share * lengthSeconds - entrance.seconds;
            if (seconds < 0) {
                break;
            }
            if (seconds < entrance.track.durationSeconds()) {
                present.add(new Presence(entrance.track, seconds));
            }
        }
        return present;
    }
}
