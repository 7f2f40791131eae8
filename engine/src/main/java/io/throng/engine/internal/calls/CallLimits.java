package io.throng.engine.internal.calls;

import io.throng.base.internal.limits.Timeouts;
import io.throng.base.internal.limits.TokenBucket;
import io.throng.model.internal.messages.Mailbox;
import io.throng.model.internal.values.Codecs;
import org.agrona.collections.Int2ObjectHashMap;

/** How often one client may call each RPC, and how much it may have relayed to other clients. */
final class CallLimits {
    /**
     * The limit of an RPC that declares none. Its burst is a client's whole outbox, since that many calls can pile up
     * in an outage.
     */
    static final int DEFAULT_PER_SECOND = 500;

    /** A client sends the engine something twice a second, so a longer gap in its input is an outage. */
    static final long OUTAGE_NS = 1_500_000_000L;

    private static final int DECLARED_BURST_SECONDS = 2;
    private static final int RELAYED_BYTES_PER_SECOND = 8192;
    private static final int ALLOWANCE_BYTES_PER_SECOND = 256;
    private static final int ALLOWANCE_BURST_BYTES = 4096;
    /** Roughly the bytes that a relayed call takes in addition to its argument. */
    private static final int CALL_HEADER_BYTES = 24;

    /** How long after an outage the calls that it delayed may still arrive. */
    private static final long CATCHING_UP_NS = 15_000_000_000L;

    private final Int2ObjectHashMap<Limit> byRpc = new Int2ObjectHashMap<>();
    private final Limit relayed;
    private final Limit allowance;

    // How many outages there have been, and the last one's length and end. Outages close together count as one.
    private int outages;
    private long outageNs;
    private long outageEndNs;

    CallLimits(long nowNs) {
        relayed = new Limit(RELAYED_BYTES_PER_SECOND, Codecs.MAX_ARGUMENT_BYTES + CALL_HEADER_BYTES, nowNs);
        allowance = new Limit(ALLOWANCE_BYTES_PER_SECOND, ALLOWANCE_BURST_BYTES, nowNs);
        outageEndNs = nowNs - CATCHING_UP_NS;
    }

    /**
     * Records that nothing came from the client for {@code lengthNs}. Each limit then allows as many extra calls as its
     * rate would have allowed in that time: 50 for a limit of 10 a second after an outage of 5 s.
     */
    void onOutage(long lengthNs, long nowNs) {
        if (nowNs - lengthNs - outageEndNs >= CATCHING_UP_NS || outageNs >= Timeouts.SERVER_NS) {
            outages++;
            outageNs = 0;
        }
        outageNs += Math.min(lengthNs, Timeouts.SERVER_NS);
        outageEndNs = nowNs;
    }

    /** @param declared calls a second, or 0 for the default */
    boolean takeCall(int type, int rpc, double declared, long nowNs) {
        int key = type << 16 | rpc;
        Limit calls = byRpc.get(key);
        if (calls == null) {
            calls = declared == 0
                    ? new Limit(DEFAULT_PER_SECOND, Mailbox.MAX_MESSAGES, nowNs)
                    : new Limit(declared, Math.max(1, DECLARED_BURST_SECONDS * declared), nowNs);
            byRpc.put(key, calls);
        }
        return calls.take(1, nowNs);
    }

    boolean takeRelayed(int bytes, long nowNs) {
        return relayed.take(bytes, nowNs);
    }

    /**
     * Returns false if a reliable multicast takes the client past what chat and gestures need. Such a call is still relayed, but is
     * kept and queued apart from other players' calls, so that a flood can only push out floods.
     */
    boolean takeAllowance(int bytes, long nowNs) {
        return allowance.take(bytes, nowNs);
    }

    static int relayedBytes(int argumentBytes) {
        return argumentBytes + CALL_HEADER_BYTES;
    }

    /**
     * The limit on reliable multicasts that all clients together may send to one group, or to everyone. It is a quarter
     * of a receiver's bandwidth budget.
     */
    static TokenBucket forAudience(int budgetKbps, long nowNs) {
        return new TokenBucket(budgetKbps * 1000.0 / 8 / 4, relayedBytes(Codecs.MAX_ARGUMENT_BYTES), nowNs);
    }

    private final class Limit {
        private final TokenBucket bucket;
        private final double perSecond;
        private int outage;
        private long takenForOutage;

        Limit(double perSecond, double burst, long nowNs) {
            this.perSecond = perSecond;
            bucket = new TokenBucket(perSecond, burst, nowNs);
        }

        boolean take(int units, long nowNs) {
            if (nowNs - outageEndNs < CATCHING_UP_NS) {
                takenForOutage = outage == outages ? takenForOutage : 0;
                outage = outages;
                if (takenForOutage + units <= perSecond * outageNs / 1e9) {
                    takenForOutage += units;
                    return true;
                }
            }
            return bucket.take(units, nowNs);
        }
    }
}
