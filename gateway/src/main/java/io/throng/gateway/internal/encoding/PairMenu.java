package io.throng.gateway.internal.encoding;

import io.throng.gateway.internal.mirror.Frames;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Chooses the <em>menu</em>: the pairs of consecutive frames that the foreground offers as baselines. A pair is named by its
 * <em>age</em>, which is how many frames its newer frame is before the newest.
 *
 * <p>Each pair on the menu costs the gateway one encoding of every actor. A client whose newest pair is not on the menu gets an older
 * pair, which costs bits. Dynamic programming finds the menu with the least total cost for the last frame's clients.
 *
 * <p>The unit of cost is the time to encode one block for one client alone. That is what a client costs if every pair on the menu is
 * too new for it.
 */
final class PairMenu {
    private static final int AGES = Frames.HISTORY - 1;

    /** Baselines that are twice as old add a few bits to each row. A block of such rows is given this cost. */
    private static final double COST_PER_DOUBLING = 0.1;

    private static final double[] COST_BY_AGE = IntStream.range(0, AGES)
            .mapToDouble(age -> COST_PER_DOUBLING * Math.log(Math.max(1, age)) / Math.log(2))
            .toArray();

    // By age, how many blocks had that pair as their newest. Age 0 stands for no pair.
    private final int[] blocks = new int[AGES];
    /** The least cost of the blocks up to this age, with a menu whose oldest pair has this age. */
    private final double[] costs = new double[AGES];
    /** By age, the next newer pair on the menu that has that least cost. */
    private final int[] newer = new int[AGES];

    private int offered;

    /**
     * Returns the age of the newest pair on the menu that the client has, or 0 if it has none. Any sender.
     *
     * @param acknowledged bit {@code i} is set if the client has the frame {@code i} before the newest
     * @param demand the sender's own counts toward the next menu, to which this block is added
     */
    int choose(int acknowledged, int[] demand) {
        int pairs = acknowledged & acknowledged >>> 1;
        demand[newestOf(pairs)]++;
        return newestOf(pairs & offered);
    }

    static int[] newDemand() {
        return new int[AGES];
    }

    /** Counts a sender's blocks toward the next menu, and clears its counts. */
    void takeDemand(int[] demand) {
        for (int age = 0; age < AGES; age++) {
            blocks[age] += demand[age];
        }
        Arrays.fill(demand, 0);
    }

    /** Makes the menu for a new frame. */
    void revise(double costPerPair) {
        int unserved = 0;
        for (int age = 1; age < AGES; age++) {
            unserved += blocks[age];
        }
        int oldest = 0;
        double least = unserved;
        for (int age = 1; unserved > 0; age++) {
            unserved -= blocks[age];
            findBestUpTo(age, costPerPair);
            if (costs[age] + unserved < least) {
                least = costs[age] + unserved;
                oldest = age;
            }
        }
        offered = 0;
        for (int age = oldest; age > 0; age = newer[age]) {
            offered |= 1 << age;
        }
        Arrays.fill(blocks, 0);
    }

    private void findBestUpTo(int age, double costPerPair) {
        costs[age] = Double.MAX_VALUE;
        double own = costPerPair;
        for (int next = age - 1; next >= 0; next--) {
            if (costs[next] + own < costs[age]) {
                costs[age] = costs[next] + own;
                newer[age] = next;
            }
            own += blocks[next] * (COST_BY_AGE[age] - COST_BY_AGE[next]);
        }
    }

    private static int newestOf(int pairs) {
        return Integer.numberOfTrailingZeros(pairs) % Integer.SIZE;
    }
}
