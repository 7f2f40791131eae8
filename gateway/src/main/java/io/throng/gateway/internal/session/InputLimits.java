package io.throng.gateway.internal.session;

import io.throng.base.internal.counters.Counters;
import io.throng.base.internal.limits.TokenBucket;
import io.throng.base.internal.memory.Hot;
import io.throng.gateway.internal.counters.GatewayCounter;
import io.throng.gateway.internal.plan.SendPlan;
import io.throng.model.internal.messages.Mailbox;
import io.throng.protocol.internal.seal.Datagrams;

/**
 * Limits how much one client may send. Datagrams over the limit are dropped unread, and a client that stays over it is
 * <em>flooding</em>, which ends its session.
 */
final class InputLimits {
    /** The limit, apart from what the client's uploads may take. A game sends about one datagram a tick. */
    private static final int DATAGRAMS_PER_SECOND = 400;

    private static final int BYTES_PER_SECOND = 400_000;

    private static final int MESSAGES_PER_SECOND = 10_000;
    private static final int EXCESS_PER_SECOND = 100;
    /**
     * This many seconds of datagrams may be dropped at once without counting as a flood. After a gateway stalls, all that an honest
     * client sent meanwhile arrives together.
     */
    private static final int EXCESS_SECONDS = 10;

    @Hot
    private final TokenBucket datagrams;

    @Hot
    private final TokenBucket bytes;

    @Hot
    private final TokenBucket messages;

    private final TokenBucket excess;
    private boolean isFlooding;

    InputLimits(int budgetKbps, long nowNs) {
        double uploadBytes = SendPlan.BOOST * budgetKbps * 1000.0 / 8;
        double perSecond = DATAGRAMS_PER_SECOND + uploadBytes / Datagrams.MAX_BYTES;
        double bytesPerSecond = BYTES_PER_SECOND + uploadBytes;
        datagrams = new TokenBucket(perSecond, perSecond, nowNs);
        bytes = new TokenBucket(bytesPerSecond, bytesPerSecond, nowNs);
        // A whole outbox may come twice around a resynchronisation.
        messages = new TokenBucket(MESSAGES_PER_SECOND, 3 * Mailbox.MAX_MESSAGES, nowNs);
        excess = new TokenBucket(EXCESS_PER_SECOND, EXCESS_SECONDS * perSecond, nowNs);
    }

    boolean takeDatagram(int length, Counters counters, long nowNs) {
        if (!datagrams.take(1, nowNs)) {
            counters.add(GatewayCounter.DATAGRAMS_OVER_RATE);
        } else if (!bytes.take(length, nowNs)) {
            counters.add(GatewayCounter.DATAGRAMS_OVER_BYTES);
        } else {
            return true;
        }
        isFlooding |= !excess.take(1, nowNs);
        return false;
    }

    /** A reliable message cannot be dropped, so one too many is a flood. */
    boolean takeMessage(long nowNs) {
        isFlooding |= !messages.take(1, nowNs);
        return !isFlooding;
    }

    boolean isFlooding() {
        return isFlooding;
    }
}
