package io.throng.fuzz;

import static io.throng.fuzz.Oracle.check;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.counters.Counters;
import io.throng.model.DisconnectReason;
import io.throng.protocol.internal.packet.ChunkPump;
import io.throng.protocol.internal.packet.PacketLink;
import io.throng.protocol.internal.packet.PacketWriter;
import io.throng.protocol.internal.packet.Packets;
import java.util.Arrays;
import java.util.function.Consumer;

/** A real packet link with nothing above it. It sends any bunch that it is given, and by default ignores those it receives. */
class BareLink implements PacketLink.Peer {
    final PacketLink link = new PacketLink(this, new byte[Packets.MAX_BYTES], new Counters(), 0);

    private final Consumer<byte[]> sink;

    BareLink(Consumer<byte[]> sink) {
        this.sink = sink;
    }

    final void sendReliable(byte[] bunch, long nowNs) {
        link.reliable().accept(bunch, 0, bunch.length);
        flush(nowNs);
    }

    final void sendBulk(byte[] bunch, long nowNs) {
        link.bulk().accept(bunch, 0, bunch.length);
        flush(nowNs);
    }

    final void sendUnreliable(int kind, int tick, byte[] bunch, long receipt, long nowNs) {
        PacketWriter out = link.begin(tick, nowNs);
        out.writeUnreliable(kind, bunch, bunch.length, receipt);
        out.flush();
    }

    /** Sends at least the acknowledgements. */
    final void flush(long nowNs) {
        PacketWriter out = link.begin(0, nowNs);
        out.open();
        out.writeReliable(Integer.MAX_VALUE);
        if (link.bulk().isReady()) {
            // With nothing to add, a pump only writes out the stream.
            new ChunkPump(link).write(out, 0, Integer.MAX_VALUE, true);
        }
        out.flush();
    }

    @Override
    public final void transmit(byte[] packet, int length) {
        check(PacketLink.isWellFramed(packet, length), "a link sent a badly framed packet");
        sink.accept(Arrays.copyOf(packet, length));
    }

    @Override
    public void onReliable(BitReader bunch) {}

    @Override
    public void onBulk(BitReader bunch) {}

    @Override
    public boolean onUnreliable(int kind, int tick, BitReader bunch) {
        return true;
    }

    @Override
    public void onDelivered(long receipt) {}

    @Override
    public void onClose(DisconnectReason reason, String detail) {}
}
