package io.throng.client.internal.link;

import io.throng.model.Payload;
import io.throng.model.internal.transfer.Pump;
import io.throng.model.internal.types.WorldDescription;
import io.throng.protocol.internal.packet.ChunkPump;
import io.throng.protocol.internal.packet.Congestion;
import io.throng.protocol.internal.packet.PacketLink;
import io.throng.protocol.internal.packet.PacketWriter;

/** Sends the chunks of a client's uploads, some on each tick, at up to four times the client's bandwidth budget. */
final class Uploads implements Pump {
    private static final int BUDGET_FACTOR = 4;

    private final WorldDescription world;
    private PacketLink link;
    private ChunkPump chunks;
    private long creditNs;
    private long lastNs;

    Uploads(PacketLink link, WorldDescription world) {
        this.link = link;
        this.world = world;
        chunks = new ChunkPump(link);
    }

    /** Drops the uploads in progress on a change of gateway. The engine asks again for whatever it still wants. */
    void moveTo(PacketLink next) {
        link = next;
        chunks = new ChunkPump(next);
    }

    @Override
    public void start(int tag, Payload payload, int offset, int chunkBytes) {
        chunks.start(tag, payload.buffer().position(offset), chunkBytes);
    }

    @Override
    public void stop(int tag) {
        chunks.stop(tag);
    }

    void write(PacketWriter out, long nowNs) {
        long tickNs = world.settings().tickNs();
        creditNs = Math.max(0, Math.min(2 * tickNs, creditNs + nowNs - lastNs));
        lastNs = nowNs;
        if (creditNs >= tickNs && chunks.isBusy() && link.pathBytesPerSecond(nowNs) != Congestion.TRICKLE) {
            creditNs -= tickNs;
            int bytes = BUDGET_FACTOR
                    * world.settings().budgetKbps()
                    * (1000 / 8)
                    / world.settings().tickHz();
            // A fifth of a narrow path is left for writes and calls.
            int pathBytes =
                    link.pathBytesPerSecond(nowNs) / 5 * 4 / world.settings().tickHz();
            chunks.write(out, world.transfers().chunksPerTick(), Math.min(bytes, pathBytes), pathBytes < bytes);
        }
    }
}
