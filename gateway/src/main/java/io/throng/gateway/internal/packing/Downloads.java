package io.throng.gateway.internal.packing;

import io.throng.base.internal.counters.Counters;
import io.throng.link.internal.readings.LinkCounter;
import io.throng.protocol.internal.packet.ChunkPump;
import io.throng.protocol.internal.packet.PacketLink;
import io.throng.protocol.internal.packet.PacketWriter;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * One client's transfers from this gateway. They get what is left of a pass's budget, and of the gateway's time. On a narrow path
 * nothing would be left, so there they get a fixed share ahead of the midground.
 */
public final class Downloads {
    private final PacketLink link;
    private final int chunksPerTick;
    private final Counters counters;
    private @Nullable ChunkPump pump;

    public Downloads(PacketLink link, int chunksPerTick, Counters counters) {
        this.link = link;
        this.chunksPerTick = chunksPerTick;
        this.counters = counters;
    }

    public void start(int tag, ByteBuffer rest, int chunkBytes) {
        pump = pump == null ? new ChunkPump(link) : pump;
        pump.start(tag, rest, chunkBytes);
    }

    public void stop(int tag) {
        if (pump != null) {
            pump.stop(tag);
        }
    }

    public void stopAll() {
        // What is already in the stream still has to go.
        pump = pump == null ? null : new ChunkPump(link);
    }

    boolean isBusy() {
        if (pump != null && !pump.isBusy()) {
            pump = null;
        }
        return pump != null;
    }

    void write(PacketWriter out, int maxBytes, boolean isPathNarrow) {
        if (pump != null && maxBytes > 0) {
            counters.add(LinkCounter.PAYLOAD_BYTES_SENT, pump.write(out, chunksPerTick, maxBytes, isPathNarrow));
        }
    }
}
