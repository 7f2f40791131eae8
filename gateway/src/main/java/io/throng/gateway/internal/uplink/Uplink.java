package io.throng.gateway.internal.uplink;

import io.throng.base.internal.counters.Counters;
import io.throng.gateway.internal.counters.GatewayCounter;
import io.throng.link.internal.batch.Backlog;
import io.throng.link.internal.batch.Batch;
import io.throng.link.internal.batch.Chunk;
import io.throng.link.internal.batch.Outlet;
import io.throng.link.internal.batch.UplinkWriter;
import io.throng.link.internal.readings.LinkCounter;
import io.throng.link.internal.sbe.ChunkKind;
import io.throng.model.internal.admission.Ticket;
import org.agrona.DirectBuffer;

/**
 * Attaches to the engine, forwards input in batches, and puts the engine's chunks together into whole ticks. Whenever
 * either direction may have lost something it attaches again under a new epoch, and a snapshot follows.
 */
public final class Uplink {
    private static final int BATCH_BYTES = 16 * 1024;
    private static final int MAX_BACKLOG_BYTES = 8 << 20;
    private static final long HEARTBEAT_NS = 250_000_000;

    private final Backlog backlog;
    private final Counters counters;
    private final UplinkWriter writer = new UplinkWriter();
    private final Chunk chunk = new Chunk();
    private final Batch tick = new Batch();
    private boolean isTickWhole;
    private boolean isAttached;
    private boolean mustAttach = true;
    private int epoch;
    private long lastSentNs;
    private long lastHeardNs;

    /** What a message from the engine amounted to. */
    public enum Arrival {
        NOTHING_YET,
        TICK,
        GOODBYE
    }

    public Uplink(long gatewayId, Outlet outlet, Counters counters, long nowNs) {
        backlog = new Backlog(gatewayId, outlet);
        this.counters = counters;
        lastHeardNs = nowNs;
    }

    public Arrival onMessage(DirectBuffer buffer, int offset, int length, long nowNs) {
        if (!chunk.wrap(buffer, offset, length)) {
            counters.add(LinkCounter.LINK_MESSAGES_MALFORMED);
            return Arrival.NOTHING_YET;
        }
        lastHeardNs = nowNs;
        if (chunk.kind() == ChunkKind.GOODBYE) {
            isAttached = false;
            return Arrival.GOODBYE;
        }
        if (chunk.epoch() != epoch || mustAttach) {
            return Arrival.NOTHING_YET;
        }
        if (chunk.kind() == ChunkKind.CUT_OFF) {
            reattach();
            return Arrival.NOTHING_YET;
        }
        if (isTickWhole) {
            tick.clear();
        }
        tick.append(chunk.payload(), 0, chunk.payload().capacity());
        isTickWhole = chunk.kind() == ChunkKind.LAST;
        isAttached |= isTickWhole;
        return isTickWhole ? Arrival.TICK : Arrival.NOTHING_YET;
    }

    /** The tick or snapshot that has just arrived. */
    public Batch tick() {
        return tick;
    }

    /** Gives up on what is in flight in both directions. The next flush asks for a snapshot. */
    public void reattach() {
        if (isAttached) {
            counters.add(GatewayCounter.RESYNCS);
        }
        isAttached = false;
        mustAttach = true;
    }

    public long silentNs(long nowNs) {
        return nowNs - lastHeardNs;
    }

    // While the gateway is detached, the next three methods send nothing. The snapshot settles who is connected, and
    // clients replay their input.

    public void connect(int sessionId, Ticket ticket) {
        if (hasRoom()) {
            writer.connect(sessionId, ticket);
        }
    }

    public void disconnect(int sessionId) {
        if (hasRoom()) {
            writer.disconnect(sessionId);
        }
    }

    public void input(int connectionId, byte[] payload, int offset, int length) {
        if (hasRoom()) {
            writer.input(connectionId, payload, offset, length);
        } else {
            counters.add(GatewayCounter.INPUTS_DROPPED_WHILE_DETACHED);
        }
    }

    /** Sends what has been written. The world's id and its last tick are sent only if the gateway has to attach. */
    public void flush(long worldId, int lastTick, long nowNs) {
        if (mustAttach) {
            mustAttach = false;
            isTickWhole = true;
            epoch++;
            backlog.clear();
            writer.clear();
            writer.attach(worldId, lastTick);
        }
        backlog.flush();
        if (writer.length() > 0 || (nowNs - lastSentNs >= HEARTBEAT_NS && backlog.bytes() == 0)) {
            lastSentNs = nowNs;
            sendBatch();
        }
    }

    public void sayGoodbye() {
        backlog.clear();
        writer.clear();
        backlog.add(epoch, writer, ChunkKind.GOODBYE);
    }

    private boolean hasRoom() {
        if (isAttached && writer.length() >= BATCH_BYTES) {
            sendBatch();
        }
        return isAttached;
    }

    private void sendBatch() {
        backlog.add(epoch, writer, ChunkKind.LAST);
        writer.clear();
        if (backlog.bytes() > MAX_BACKLOG_BYTES) {
            counters.add(GatewayCounter.INPUT_OVERFLOWS);
            reattach();
        }
    }
}
