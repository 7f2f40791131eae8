package io.throng.gateway.internal.packing;

import io.throng.base.internal.bits.BitWriter;
import io.throng.base.internal.counters.Counters;
import io.throng.model.internal.counters.GameCounter;
import io.throng.protocol.internal.packet.PacketWriter;
import io.throng.protocol.internal.state.StateBunches;
import java.util.ArrayList;
import java.util.List;

/** Holds one client's unreliable calls from their tick until its next packet. Calls that do not fit in the budget are dropped. */
public final class UnreliableCalls {
    private static final int MAX_WAITING = 1024;

    private final List<byte[]> near = new ArrayList<>();
    private final List<byte[]> distant = new ArrayList<>();
    private final Counters counters;
    private int ticksWritten;
    private boolean hasWaiting;

    public UnreliableCalls(Counters counters) {
        this.counters = counters;
    }

    public void add(byte[] call) {
        add(call, near);
    }

    /** Adds a call on a midground actor. These calls go last, and get at most half of the room for calls. */
    public void addDistant(byte[] call) {
        add(call, distant);
    }

    /**
     * Each call carries the number of ticks' events written before it, so that the client knows whether to wait for the call's actors.
     */
    public void onTickWritten() {
        ticksWritten++;
    }

    void write(PacketWriter out, BitWriter scratch, int maxBytes) {
        if (hasWaiting) {
            hasWaiting = false;
            int left = write(near, out, scratch, maxBytes);
            write(distant, out, scratch, Math.min(left, maxBytes / 2));
        }
    }

    private void add(byte[] call, List<byte[]> waiting) {
        if (waiting.size() < MAX_WAITING) {
            waiting.add(call);
            hasWaiting = true;
        } else {
            counters.add(GameCounter.UNRELIABLE_CALLS_DROPPED);
        }
    }

    private int write(List<byte[]> waiting, PacketWriter out, BitWriter bunch, int maxBytes) {
        int left = maxBytes;
        int sent = 0;
        for (; sent < waiting.size() && left > 0; sent++) {
            byte[] call = waiting.get(sent);
            bunch.clear().writeInt(ticksWritten, 16);
            bunch.writeBytes(call, 0, call.length);
            out.writeUnreliable(StateBunches.CALL, bunch.array(), bunch.byteLength(), PacketWriter.NO_RECEIPT);
            left -= bunch.byteLength();
        }
        counters.add(GameCounter.UNRELIABLE_CALLS_DROPPED, waiting.size() - sent);
        waiting.clear();
        return left;
    }
}
