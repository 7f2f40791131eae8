package io.throng.loadtest.internal.bots;

import io.throng.testkit.internal.network.Conditions;
import java.util.Locale;
import java.util.SplittableRandom;

/** How each bot's link is chosen. */
public enum Links {
    /** Every bot has the loss, delay and jitter that the flags give. */
    SAME,
    /** Each bot draws its own link, as an audience spread over the world would have. */
    MIXED;

    private static final double LEAST_DELAY_NS = 5e6;
    private static final double MOST_DELAY_NS = 150e6;
    private static final int DELAY_PER_JITTER = 5;

    private static final double GOOD_SHARE = 0.70;
    private static final double GOOD_LOSS = 0.002;
    private static final double FAIR_SHARE = 0.25;
    private static final double FAIR_LOSS = 0.02;
    private static final double POOR_LOSS = 0.10;

    /**
     * The link of one bot. It depends only on the seed and the bot's number, and not on when the bot joins.
     *
     * @param same what the flags give, which {@link #MIXED} ignores
     * @param kbps the bottleneck toward the bot, or 0 for none
     */
    BotLink draw(Conditions same, int kbps, long seed, int bot) {
        // Split twice, so that the link's random numbers differ from an OwnGameBot's, which has the same seed.
        SplittableRandom random =
                new SplittableRandom(seed * 1_000_003 + bot).split().split();
        if (this == SAME) {
            return new BotLink(same, 0, kbps, random);
        }
        long delayNs = (long) (LEAST_DELAY_NS * Math.pow(MOST_DELAY_NS / LEAST_DELAY_NS, random.nextDouble()));
        double quality = random.nextDouble();
        boolean isPoor = quality >= GOOD_SHARE + FAIR_SHARE;
        double loss = isPoor ? 0 : quality < GOOD_SHARE ? GOOD_LOSS : FAIR_LOSS;
        return new BotLink(
                new Conditions(loss, delayNs, delayNs / DELAY_PER_JITTER, 0), isPoor ? POOR_LOSS : 0, kbps, random);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
