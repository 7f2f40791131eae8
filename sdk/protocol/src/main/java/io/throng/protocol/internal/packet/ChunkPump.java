package io.throng.protocol.internal.packet;

import io.throng.base.internal.bits.BitWriter;
import io.throng.model.internal.messages.Messages;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;

/** Feeds payloads to a link's bulk stream a chunk at a time, taking them in turn. */
public final class ChunkPump {
    private static final class Job {
        final int tag;
        final ByteBuffer rest;
        final int chunkBytes;

        Job(int tag, ByteBuffer rest, int chunkBytes) {
            this.tag = tag;
            this.rest = rest;
            this.chunkBytes = chunkBytes;
        }
    }

    private final PacketLink link;
    private final ArrayDeque<Job> jobs = new ArrayDeque<>();
    private final BitWriter chunk = new BitWriter();
    private byte[] scratch = {};

    public ChunkPump(PacketLink link) {
        this.link = link;
    }

    /** Sends what remains of {@code payload}, which is then this pump's, in place of whatever has this tag. */
    public void start(int tag, ByteBuffer payload, int chunkBytes) {
        stop(tag);
        jobs.add(new Job(tag, payload, chunkBytes));
    }

    public void stop(int tag) {
        jobs.removeIf(job -> job.tag == tag);
    }

    public boolean isBusy() {
        return !jobs.isEmpty() || link.bulk().bufferedBytes() > 0;
    }

    /** Writes one tick's share: up to about {@code maxBytes}, resends first. Returns how much of it is new payload. */
    public int write(PacketWriter out, int maxChunks, int maxBytes, boolean isPathNarrow) {
        ReliableSender stream = link.bulk();
        int added = 0;
        for (int count = 0;
                count < maxChunks
                        && !jobs.isEmpty()
                        && stream.unsentBytes() < maxBytes + Packets.MAX_BYTES
                        && link.hasRoomForBulk();
                count++) {
            Job job = jobs.remove();
            int length = Math.min(job.chunkBytes, job.rest.remaining());
            scratch = scratch.length < length ? new byte[length] : scratch;
            chunk.clear().writeVarint(job.tag);
            chunk.writeVarint(job.rest.position());
            job.rest.get(scratch, 0, length);
            chunk.writeBytes(scratch, 0, length);
            stream.addKind(Messages.CHUNK, chunk.array(), 0, chunk.byteLength());
            added += length;
            if (job.rest.hasRemaining()) {
                jobs.add(job);
            }
        }
        out.writeBulk(maxBytes, !isPathNarrow);
        return added;
    }
}
