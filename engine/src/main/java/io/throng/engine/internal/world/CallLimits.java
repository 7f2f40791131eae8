package io.throng.engine.internal.world;

import io.throng.model.internal.limits.Allowance;
import io.throng.model.internal.messages.Exchange;
import io.throng.model.internal.messages.Messages;
import org.agrona.collections.Int2ObjectHashMap;

/** How often one client may call each RPC, and how much it may have relayed to other clients. */
final class CallLimits {
    /** For an RPC that declares no limit. Its burst is a whole outbox, which is what an outage can pile up. */
    static final int DEFAULT_PER_SECOND = 500;

    private static final int DECLARED_BURST_SECONDS = 2;
    private static final int RELAYED_BYTES_PER_SECOND = 8192;
    /** About what a relayed call takes beside its argument. */
    private static final int CALL_HEADER_BYTES = 24;

    private final Int2ObjectHashMap<Allowance> byRpc = new Int2ObjectHashMap<>();
    private final Allowance relayed;

    CallLimits(long nowNs) {
        relayed = new Allowance(RELAYED_BYTES_PER_SECOND, Messages.MAX_ARGUMENT_BYTES + CALL_HEADER_BYTES, nowNs);
    }

    /** @param declared calls a second, or 0 for the default */
    boolean takeCall(int type, int rpc, double declared, long nowNs) {
        int key = type << 16 | rpc;
        Allowance calls = byRpc.get(key);
        if (calls == null) {
            calls = declared == 0
                    ? new Allowance(DEFAULT_PER_SECOND, Exchange.MAX_MESSAGES, nowNs)
                    : new Allowance(declared, Math.max(1, DECLARED_BURST_SECONDS * declared), nowNs);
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
    static Allowance forCrowd(GameWorld world) {
        return new Allowance(
                world.description().settings().budgetKbps() * 1000.0 / 8 / 4,
                relayedBytes(Messages.MAX_ARGUMENT_BYTES),
                world.timeNs());
    }
}
