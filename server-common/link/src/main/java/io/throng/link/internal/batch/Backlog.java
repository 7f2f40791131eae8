package io.throng.link.internal.batch;

import io.throng.link.internal.sbe.ChunkEncoder;
import io.throng.link.internal.sbe.ChunkKind;
import io.throng.link.internal.sbe.MessageHeaderEncoder;
import java.util.concurrent.CompletableFuture;
import org.agrona.ExpandableArrayBuffer;
import org.agrona.ExpandableRingBuffer;
import org.agrona.collections.IntArrayQueue;
import org.jspecify.annotations.Nullable;

/** Chunks that an outlet has not accepted yet. The backlog's owner must bound it by watching {@link #bytes}. One thread. */
public final class Backlog {
    /** Holds the largest message, and fits the narrowest link. */
    public static final int MAX_CHUNK_BYTES = 96 * 1024;

    private static final int RESTING_BYTES = 1 << 20;

    private final long gatewayId;
    private final ExpandableRingBuffer queue = new ExpandableRingBuffer(0, ExpandableRingBuffer.MAX_CAPACITY, false);
    private final ExpandableArrayBuffer scratch = new ExpandableArrayBuffer(256);
    private final MessageHeaderEncoder header = new MessageHeaderEncoder();
    private final ChunkEncoder chunk = new ChunkEncoder();
    /** For each chunk in the queue, the tick whose {@link #release} it waits for. */
    private final IntArrayQueue ticks = new IntArrayQueue();

    private final Outlet outlet;
    private final ExpandableRingBuffer.MessageConsumer offer;
    private int tick;
    private int releasedTick;

    /** A snapshot that goes before the queue. Other backlogs may share it, so it is read in place. */
    private @Nullable CompletableFuture<Batch> snapshot;

    private int snapshotEpoch;
    private int snapshotTick;
    private int snapshotOffset;

    public Backlog(long gatewayId, Outlet outlet) {
        this.gatewayId = gatewayId;
        this.outlet = outlet;
        offer = (buffer, offset, length, headOffset) -> {
            boolean isTaken = ticks.peekInt() <= releasedTick && outlet.offer(buffer, offset, length);
            if (isTaken) {
                ticks.pollInt();
            }
            return isTaken;
        };
    }

    /** The chunks that are added from now on belong to this tick, and wait for its release. By default nothing waits. */
    public void beginTick(int number) {
        tick = number;
    }

    /** Lets the chunks of every tick up to this one go. */
    public void release(int number) {
        releasedTick = number;
    }

    /** Whether a chunk that has been released is waiting for the outlet. */
    public boolean isBlocked() {
        return snapshot != null || (!ticks.isEmpty() && ticks.peekInt() <= releasedTick);
    }

    /**
     * Begins an empty backlog with a batch that another thread may still be writing. The receiver joins it to the next batch. It does
     * not count in {@link #bytes}, and only {@link #sendSnapshot} sends it.
     */
    public void beginWith(int epoch, CompletableFuture<Batch> shared) {
        snapshot = shared;
        snapshotEpoch = epoch;
        snapshotTick = tick;
        snapshotOffset = 0;
    }

    /**
     * Splits a batch into chunks, the last of which has this {@code kind}. With {@link ChunkKind#MORE}, the receiver
     * joins the batch to the next one. An empty batch still makes a chunk.
     */
    public void add(int epoch, Batch batch, ChunkKind kind) {
        int offset = 0;
        do {
            int length = Math.min(MAX_CHUNK_BYTES, batch.length - offset);
            int encoded = encode(epoch, offset + length == batch.length ? kind : ChunkKind.MORE, batch, offset, length);
            if (snapshot != null || !queue.isEmpty() || tick > releasedTick || !outlet.offer(scratch, 0, encoded)) {
                if (!queue.append(scratch, 0, encoded)) {
                    throw new IllegalStateException("the backlog was not kept within its bound");
                }
                ticks.addInt(tick);
            }
            offset += length;
        } while (offset < batch.length);
    }

    /**
     * Offers chunks of the batch that the backlog {@link #beginWith begins with}, until the outlet refuses one or has taken at least
     * {@code enoughBytes}. Returns the bytes that it took.
     */
    public int sendSnapshot(int enoughBytes) {
        if (snapshot == null || !snapshot.isDone() || snapshotTick > releasedTick) {
            return 0;
        }
        Batch batch = snapshot.join();
        int start = snapshotOffset;
        while (snapshotOffset < batch.length && snapshotOffset - start < enoughBytes) {
            int length = Math.min(MAX_CHUNK_BYTES, batch.length - snapshotOffset);
            if (!outlet.offer(scratch, 0, encode(snapshotEpoch, ChunkKind.MORE, batch, snapshotOffset, length))) {
                break;
            }
            snapshotOffset += length;
        }
        snapshot = snapshotOffset < batch.length ? snapshot : null;
        return snapshotOffset - start;
    }

    /** Offers as much as the outlet takes, unless it waits behind a snapshot. */
    public void flush() {
        if (snapshot != null) {
            return;
        }
        queue.consume(offer, Integer.MAX_VALUE);
        if (queue.isEmpty() && queue.capacity() > RESTING_BYTES) {
            clear();
        }
    }

    public int bytes() {
        return queue.size();
    }

    public void clear() {
        queue.reset(0);
        ticks.clear();
        snapshot = null;
    }

    /** Writes a chunk into the scratch buffer, and returns its length. */
    private int encode(int epoch, ChunkKind kind, Batch batch, int offset, int length) {
        return chunk.wrapAndApplyHeader(scratch, 0, header)
                .gatewayId(gatewayId)
                .epoch(epoch)
                .kind(kind)
                .putPayload(batch.buffer, offset, length)
                .limit();
    }
}
