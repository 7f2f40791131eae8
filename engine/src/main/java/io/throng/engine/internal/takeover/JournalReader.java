package io.throng.engine.internal.takeover;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.MalformedException;
import io.throng.engine.internal.journal.WorldImage;
import io.throng.link.internal.batch.Batch;
import io.throng.link.internal.batch.Chunk;
import io.throng.link.internal.sbe.ChunkKind;
import org.jspecify.annotations.Nullable;

/** One epoch of a follower's: puts the primary's chunks together, and applies each tick to an image of the world. */
final class JournalReader {
    final int epoch;
    final WorldImage image = new WorldImage();

    /** That of the last tick that has arrived, or null before the first. */
    @Nullable
    TickHeader header;

    private Batch batch = new Batch();
    private final BitReader in = new BitReader();

    JournalReader(int epoch) {
        this.epoch = epoch;
    }

    int lastTick() {
        return header == null ? 0 : header.tick();
    }

    /**
     * @param acknowledge runs as soon as a whole tick is here, since the primary's output is waiting for that
     * @throws MalformedException if part of the journal has been lost
     */
    void onChunk(Chunk chunk, Runnable acknowledge) {
        batch.append(chunk.payload(), 0, chunk.payload().capacity());
        if (chunk.kind() != ChunkKind.LAST) {
            return;
        }
        TickHeader next = TickHeader.read(in.wrap(batch.array(), 0, batch.length()));
        boolean isFirst = header == null;
        if (!isFirst && next.tick() != lastTick() + 1) {
            throw new MalformedException("tick " + next.tick() + " came after tick " + lastTick());
        }
        header = next;
        acknowledge.run();
        image.apply(in);
        // The first batch holds the whole world, and its buffer is far larger than a tick needs.
        batch = isFirst ? new Batch() : batch;
        batch.clear();
    }
}
