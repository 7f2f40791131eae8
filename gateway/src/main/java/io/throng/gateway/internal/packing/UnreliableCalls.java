package io.throng.gateway.internal.packing;

import io.throng.model.internal.bits.BitWriter;
import io.throng.model.internal.counters.Counter;
import io.throng.model.internal.counters.Counters;
import io.throng.protocol.internal.packet.PacketWriter;
import io.throng.protocol.internal.state.StateBunches;
import java.util.ArrayList;
import java.util.List;

/** One client's unreliable calls, from their step until its next packet. Those that the budget cannot take are dropped. */
public final class UnreliableCalls {
    private static final int MAX_WAITING = 1024;

    private final List<byte[]> waiting = new ArrayList<>();
    private final Counters counters;
    private int steps;
    private boolean hasWaiting;

    public UnreliableCalls(Counters counters) {
        this.counters = counters;
    }

    public void add(byte[] call) {
        if (waiting.size() < MAX_WAITING) {
            waiting.add(call);
            hasWaiting = true;
        } else {
            counters.add(Counter.UNRELIABLE_CALLS_DROPPED);
        }
    }

    /** A call says how many steps came before it, so that the client knows whether to wait for its actors. */
    public void onStepWritten() {
        steps++;
    }

    long prefetch() {
        return steps;
    }

    void write(PacketWriter out, int maxBytes) {
        if (!hasWaiting) {
            return;
        }
        hasWaiting = false;
        var bunch = new BitWriter();
        int left = maxBytes;
        for (byte[] call : waiting) {
            if (left <= 0) {
                counters.add(Counter.UNRELIABLE_CALLS_DROPPED);
                continue;
            }
            bunch.clear().writeInt(steps, 16);
            bunch.writeBytes(call, 0, call.length);
            out.writeUnreliable(StateBunches.CALL, bunch.array(), bunch.byteLength(), PacketWriter.NO_RECEIPT);
            left -= bunch.byteLength();
        }
        waiting.clear();
    }
}
