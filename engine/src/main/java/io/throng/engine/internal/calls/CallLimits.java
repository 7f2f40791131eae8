package io.throng.engine.internal.calls;

import io.throng.base.internal.limits.Timeouts;
import io.throng.base.internal.limits.TokenBucket;
import io.throng.model.internal.messages.Mailbox;
import io.throng.model.internal.values.Codecs;
import org.agrona.collections.Int2ObjectHashMap;

/** How often one client may call each RPC, and how much it may have relayed to other clients. */
final class CallLimits {
    /** For an RPC that declares no limit. Its burst is a whole outbox, which is what an outage can pile up. */
    static final int DEFAULT_PER_SECOND = 500;

    /** A client sends the engine something twice a second, so a longer gap in its input is an outage. */
    static final long OUTAGE_NS = 1_500_000_000L;

    private static final int DECLARED_BURST_SECONDS = 2;
    private static final int RELAYED_BYTES_PER_SECOND = 8192;
    /** About what a relayed call takes beside its argument. */
    private static final int CALL_HEADER_BYTES = 24;

    /** How long the calls that an outage has bunched up may take to arrive once it is over. */
    private static final long CATCHING_UP_NS = 15_000_000_000L;

    private final Int2ObjectHashMap<Limit> byRpc = new Int2ObjectHashMap<>();
    private final Limit relayed;

    // Outages that follow each other closely count as one. This is how many there have been, and the last one's length
    // and end.
    private int outages;
    private long outageNs;
    private long outageEndNs;

    CallLimits(long nowNs) {
        relayed = new Limit(RELAYED_BYTES_PER_SECOND, Codecs.MAX_ARGUMENT_BYTES + CALL_HEADER_BYTES, nowNs);
        outageEndNs = nowNs - CATCHING_UP_NS;
    }

    /** Nothing has come from the client for this long. Each limit makes room for what it would have allowed in that time. */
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

    static int relayedBytes(int argumentBytes) {
        return argumentBytes + CALL_HEADER_BYTES;
    }

    /** What all clients together may have relayed reliably to one crowd: a quarter of its members' budget. */
    static TokenBucket forCrowd(int budgetKbps, long nowNs) {
        return new TokenBucket(budgetKbps * 1000.0 / 8 / 4, relayedBytes(Codecs.MAX_ARGUMENT_BYTES), nowNs);
    }

    private final class Limit {
        private final TokenBucket allowance;
        private final double perSecond;
        private int outage;
        private long takenForOutage;

        Limit(double perSecond, double burst, long nowNs) {
            this.perSecond = perSecond;
            allowance = new TokenBucket(perSecond, burst, nowNs);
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
            return allowance.take(units, nowNs);
        }
    }
}
