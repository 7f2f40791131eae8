package io.throng.loadtest.internal.trace;

import io.throng.loadtest.internal.motion.Crowd;
import io.throng.loadtest.internal.motion.Motion;
import io.throng.loadtest.internal.trace.Timeline.Presence;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * A recording repeated side by side. Each tile holds the people who were present at one moment of it, so tiles are as
 * dense as the recording was, and each of those people walks their track forth and back from there.
 *
 * <p>Immutable, and the same in every process for the same file, size and seed.
 */
public final class TraceCrowd implements Crowd {
    /** Steps of the golden ratio spread any number of moments evenly over the recording, and never repeat. */
    private static final double GOLDEN_STEP = 0.6180339887498949;

    private record Place(int tile, Presence presence) {}

    private final List<Place> places;
    private final Grid grid;

    private TraceCrowd(List<Place> places, Grid grid) {
        this.places = places;
        this.grid = grid;
    }

    /** Reads the file, or throws a {@code SetupException} that says what is wrong with it. */
    public static TraceCrowd load(TraceOptions options, int actors, long seed) {
        List<Track> tracks = TraceFile.load(options);
        Timeline timeline = new Timeline(tracks);
        int wanted = Math.max(1, actors);
        List<Place> places = new ArrayList<>();
        double moment = new SplittableRandom(seed).nextDouble();
        int tiles = 0;
        while (places.size() < wanted) {
            for (Presence presence : timeline.at(moment)) {
                places.add(new Place(tiles, presence));
            }
            moment = (moment + GOLDEN_STEP) % 1;
            tiles++;
        }
        return new TraceCrowd(List.copyOf(places.subList(0, wanted)), new Grid(tracks, tiles));
    }

    /** An index past the crowd's size joins an earlier actor's track at another point, so the ground does not grow. */
    @Override
    public Motion motion(int index) {
        Place place = places.get(index % places.size());
        Track track = place.presence.track();
        int repeat = index / places.size();
        double seconds =
                (place.presence.seconds() + repeat * GOLDEN_STEP * track.durationSeconds()) % track.durationSeconds();
        return new Replay(track, seconds, grid.shiftX(place.tile), grid.shiftY(place.tile));
    }
}
