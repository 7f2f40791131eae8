package io.throng.loadtest.internal.bots;

import java.util.random.RandomGenerator;

/**
 * Loss in bursts, by Gilbert's model: one direction of a link is either passing every datagram or losing every
 * datagram, and may change over at each one.
 */
final class BurstLoss {
    private static final double MEAN_BURST_DATAGRAMS = 3;
    private static final double END_CHANCE = 1 / MEAN_BURST_DATAGRAMS;

    private final double startChance;
    private final RandomGenerator random;
    private boolean isLosing;

    /** @param share the share of all datagrams that is lost in the long run */
    BurstLoss(double share, RandomGenerator random) {
        startChance = END_CHANCE * share / (1 - share);
        this.random = random;
    }

    boolean losesNext() {
        isLosing = random.nextDouble() < (isLosing ? 1 - END_CHANCE : startChance);
        return isLosing;
    }
}
