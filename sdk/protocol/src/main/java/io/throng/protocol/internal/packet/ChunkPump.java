package io.throng.protocol.internal.packet;

import io.throng.base.internal.bits.BitWriter;
import io.throng.model.internal.messages.Messages;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;

/** Feeds payloads to a link's bulk stream, one chunk of each payload after another. */
public final class ChunkPump {
    private record Job(int tag, ByteBuffer rest, int chunkBytes) {}

    private final PacketLink link;
    private final ArrayDeque<Job> jobs = new ArrayDeque<>();
    private final BitWriter chunk = new BitWriter();
    private byte[] scratch = {};

    public ChunkPump(PacketLink link) {
        this.link = link;
    }

    /**
     * Starts to send the remaining bytes of {@code payload}, replacing any job with this tag. The pump keeps the
     * buffer.
     */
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

    /**
     * Writes up to about {@code maxBytes} for one tick, resends first. Returns how many bytes of payload it newly
     * queued.
     */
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
