package io.throng.gateway.internal.uplink;

import io.throng.base.internal.counters.Counters;
import io.throng.gateway.internal.counters.GatewayCounter;
import io.throng.link.internal.batch.Backlog;
import io.throng.link.internal.batch.Batch;
import io.throng.link.internal.batch.Chunk;
import io.throng.link.internal.batch.Delivery;
import io.throng.link.internal.batch.Outlet;
import io.throng.link.internal.batch.UplinkWriter;
import io.throng.link.internal.readings.LinkCounter;
import io.throng.link.internal.sbe.ChunkKind;
import java.util.ArrayList;
import java.util.List;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Attaches to the engine, forwards input in batches, and puts the engine's chunks together into whole ticks. Whenever
 * either direction may have lost something it attaches again under a new epoch, and a snapshot follows.
 *
 * <p>Only the senders' {@link InputBatch batches} may be used during a pass on several threads.
 */
public final class Uplink {

    private static final int MAX_BACKLOG_BYTES = 8 << 20;
    private static final long HEARTBEAT_NS = 250_000_000;

    private final Backlog backlog;
    private final Counters counters;
    private final UplinkWriter writer = new UplinkWriter();
    private final List<InputBatch> batches = new ArrayList<>();
    private final Chunk chunk = new Chunk();
    private final Batch tick = new Batch();
    private boolean isTickWhole;
    private volatile boolean isAttached;
    private boolean hasSent;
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

    /** For one sender. {@link #flush} sends whatever it still holds. */
    public InputBatch newBatch(Counters ofSender) {
        var batch = new InputBatch(this, ofSender);
        batches.add(batch);
        return batch;
    }

    /** Any sender. */
    boolean isAttached() {
        return isAttached;
    }

    /** Any sender. A batch is dropped while the gateway is detached. */
    synchronized void submit(Batch batch) {
        if (isAttached) {
            backlog.flush();
            send(batch);
        }
    }

    /** Answers one of the engine's questions. The answer is a batch of its own, so that it is never split across chunks. */
    public void explain(int question, @Nullable Delivery delivery) {
        var answer = new UplinkWriter();
        answer.explanation(question, delivery);
        submit(answer);
    }

    /** Sends what has been written. The world's id and its last tick are sent only if the gateway has to attach. */
    public void flush(long worldId, int lastTick, long nowNs) {
        if (mustAttach) {
            mustAttach = false;
            isTickWhole = true;
            epoch++;
            backlog.clear();
            writer.attach(worldId, lastTick);
        }
        backlog.flush();
        for (int i = 0; i < batches.size(); i++) {
            batches.get(i).flush();
        }
        if (writer.length() > 0 || (!hasSent && nowNs - lastSentNs >= HEARTBEAT_NS && backlog.bytes() == 0)) {
            send(writer);
            writer.clear();
        }
        lastSentNs = hasSent ? nowNs : lastSentNs;
        hasSent = false;
    }

    public void sayGoodbye() {
        backlog.clear();
        writer.clear();
        backlog.add(epoch, writer, ChunkKind.GOODBYE);
    }

    private void send(Batch batch) {
        hasSent = true;
        backlog.add(epoch, batch, ChunkKind.LAST);
        if (backlog.bytes() > MAX_BACKLOG_BYTES) {
            counters.add(GatewayCounter.INPUT_OVERFLOWS);
            reattach();
        }
    }
}
