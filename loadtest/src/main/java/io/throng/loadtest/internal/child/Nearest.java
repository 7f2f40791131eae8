package io.throng.loadtest.internal.child;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/**
 * The actors that are truly nearest to one viewer.
 *
 * @param closer the actors that are certainly among the nearest
 * @param tied the actors at the boundary distance, any of which may fill the remaining places
 * @param places how many count as nearest: 25, or fewer in a small world
 */
public record Nearest(long viewer, List<Long> closer, List<Long> tied, int places) {
    private static final int PLACES = 25;

    /**
     * Where an actor is, in stored units.
     *
     * @param weight its type's weight in ranking, or 0 if it is hidden or is kept out of the foreground
     */
    record Spot(long id, int x, int y, int z, double weight) {
        boolean ranks(Spot other) {
            return other.id != id && other.weight > 0;
        }

        double squareTo(Spot other) {
            double dx = x - other.x;
            double dy = y - other.y;
            double dz = z - other.z;
            return (dx * dx + dy * dy + dz * dz) / (other.weight * other.weight);
        }
    }

    /**
     * Finds them by brute force, so that the answer is independent of the gateway's ranking. It copies no list, because it runs in the
     * engine's process, whose collections are part of what the test measures.
     */
    static Nearest to(Spot viewer, List<Spot> everyone) {
        double[] least = new double
                [(int) everyone.stream().filter(viewer::ranks).limit(PLACES).count()];
        Arrays.fill(least, Double.MAX_VALUE);
        for (Spot other : everyone) {
            double square = viewer.squareTo(other);
            if (viewer.ranks(other) && square < least[least.length - 1]) {
                least[least.length - 1] = square;
                Arrays.sort(least);
            }
        }
        var nearest = new Nearest(viewer.id, new ArrayList<>(), new ArrayList<>(), least.length);
        for (Spot other : everyone) {
            double square = viewer.squareTo(other);
            if (viewer.ranks(other) && square <= least[least.length - 1]) {
                (square < least[least.length - 1] ? nearest.closer : nearest.tied).add(other.id);
            }
        }
        return nearest;
    }

    /** How many of the places are filled by actors in {@code held}. */
    public long filledBy(Set<Long> held) {
        return closer.stream().filter(held::contains).count()
                + Math.min(
                        places - closer.size(),
                        tied.stream().filter(held::contains).count());
    }
}
