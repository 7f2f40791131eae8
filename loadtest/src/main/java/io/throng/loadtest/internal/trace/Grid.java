package io.throng.loadtest.internal.trace;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/** Lays copies of the recorded ground edge to edge, in a block that is roughly square and centred on the origin. */
final class Grid {
    /** People who all walk along one line still need room beside them. */
    private static final double NARROWEST_METRES = 1;

    private final DoubleSummaryStatistics xs = new DoubleSummaryStatistics();
    private final DoubleSummaryStatistics ys = new DoubleSummaryStatistics();
    private final int columns;
    private final int rows;

    Grid(List<Track> tracks, int tiles) {
        for (Track track : tracks) {
            Arrays.stream(track.x).forEach(xs);
            Arrays.stream(track.y).forEach(ys);
        }
        columns = (int) Math.max(1, Math.min(tiles, Math.round(Math.sqrt(tiles * size(ys) / size(xs)))));
        rows = (tiles + columns - 1) / columns;
    }

    /** What to add to a recorded x to put it in this tile. */
    double shiftX(int tile) {
        return shift(tile % columns, columns, xs);
    }

    double shiftY(int tile) {
        return shift(tile / columns, rows, ys);
    }

    private static double shift(int place, int places, DoubleSummaryStatistics recorded) {
        return (place - (places - 1) / 2.0) * size(recorded) - (recorded.getMin() + recorded.getMax()) / 2;
    }

    private static double size(DoubleSummaryStatistics recorded) {
        return Math.max(NARROWEST_METRES, recorded.getMax() - recorded.getMin());
    }
}
