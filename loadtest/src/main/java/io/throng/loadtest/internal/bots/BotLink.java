package io.throng.loadtest.internal.bots;

import io.throng.base.internal.bits.ByteSink;
import io.throng.testkit.internal.network.Bottleneck;
import io.throng.testkit.internal.network.Conditions;
import io.throng.testkit.internal.network.DelayLine;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/** What the network does to one bot's datagrams: loss and delay in both directions, and a bottleneck toward the bot. */
final class BotLink {
    private final Conditions conditions;
    private final BurstLoss upBursts;
    private final BurstLoss downBursts;
    private final Bottleneck bottleneck;
    private final boolean isImpaired;

    /**
     * @param burstLoss the share of datagrams lost in bursts, beside the independent losses of {@code conditions}
     * @param kbps the bottleneck, or 0 for none
     */
    BotLink(Conditions conditions, double burstLoss, int kbps, RandomGenerator random) {
        this.conditions = conditions;
        upBursts = new BurstLoss(burstLoss, random);
        downBursts = new BurstLoss(burstLoss, random);
        bottleneck = new Bottleneck(kbps);
        isImpaired = kbps > 0 || burstLoss > 0 || !conditions.equals(Conditions.PERFECT);
    }

    static BotLink perfect() {
        return new BotLink(Conditions.PERFECT, 0, 0, new SplittableRandom(0));
    }

    /** On a link that is not impaired, datagrams may bypass {@link #up} and {@link #down}, which copy them. */
    boolean isImpaired() {
        return isImpaired;
    }

    /** The longest that a datagram from the bot can take. */
    long longestDelayNs() {
        return conditions.delayNs() + conditions.jitterNs();
    }

    /** Puts a datagram from the bot on {@code line}, unless it is lost. */
    void up(DelayLine line, byte[] datagram, int length, ByteSink destination, long nowNs) {
        if (!upBursts.losesNext()) {
            line.send(datagram, length, conditions, destination, nowNs);
        }
    }

    /** Puts a datagram for the bot on {@code line}, unless it is lost. */
    void down(DelayLine line, byte[] datagram, int length, ByteSink destination, long nowNs) {
        long queuedNs = bottleneck.admit(length, nowNs);
        if (queuedNs >= 0 && !downBursts.losesNext()) {
            line.send(datagram, length, conditions, destination, nowNs + queuedNs);
        }
    }
}
