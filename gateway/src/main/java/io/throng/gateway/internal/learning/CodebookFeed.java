package io.throng.gateway.internal.learning;

import io.throng.model.Level;
import io.throng.model.internal.bits.BitWriter;
import io.throng.model.internal.types.Levels;
import io.throng.protocol.internal.events.Events;
import io.throng.protocol.internal.packet.ReliableSender;
import org.jspecify.annotations.Nullable;

/**
 * Brings one client's codebooks up to date, one at a time. A codebook goes in parts small enough to share the datagram
 * that the tick sends anyway, and is used once the step that completed it is acknowledged.
 */
public final class CodebookFeed {
    private final Learners learners;
    private final @Nullable Edition[] held = new Edition[Levels.COUNT];
    private int editionsSeen;

    private @Nullable Edition sending;
    private int sendingLevel;
    private int sentBytes;

    /** The end of the step that had the last part, or 0. */
    private long stepEnd;

    public CodebookFeed(Learners learners) {
        this.learners = learners;
    }

    /** What the client's units of this level can be coded with. */
    public @Nullable Edition of(Level level) {
        Edition edition = held[Levels.index(level)];
        return edition == null || edition.isRetired ? null : edition;
    }

    public boolean isBehind() {
        return sending != null || editionsSeen != learners.editions();
    }

    /** Takes in what has been acknowledged, and adds the next part to a step unless {@code maxBytes} is 0. */
    public void write(ReliableSender stream, int maxBytes, BitWriter scratch) {
        if (stepEnd != 0 && stream.acknowledged() >= stepEnd) {
            held[sendingLevel] = sending;
            sending = null;
            stepEnd = 0;
        }
        Edition edition = sending == null ? chooseNext() : sending;
        if (edition != null && sentBytes < edition.bytes.length && maxBytes > 0) {
            int length = Math.min(maxBytes, edition.bytes.length - sentBytes);
            scratch.clear().writeInt(sendingLevel, 2);
            scratch.writeInt(edition.place, 6);
            scratch.writeInt(sentBytes + length == edition.bytes.length ? 1 : 0, 8);
            scratch.writeBytes(edition.bytes, sentBytes, length);
            stream.addKind(Events.CODEBOOK, scratch.array(), 0, scratch.byteLength());
            sentBytes += length;
        }
    }

    public void endStep(long end) {
        if (sending != null && sentBytes == sending.bytes.length && stepEnd == 0) {
            stepEnd = end;
        }
    }

    /** See {@link Prefetch}. */
    public long prefetch() {
        return editionsSeen + (held[0] == null ? 0L : 1L);
    }

    /** The background comes first, since it saves most. */
    private @Nullable Edition chooseNext() {
        for (int level = 0; level < Levels.COUNT; level++) {
            Edition newest = learners.of(Levels.ALL.get(level)).newest();
            if (newest != null && !newest.equals(held[level])) {
                sending = newest;
                sendingLevel = level;
                sentBytes = 0;
                return newest;
            }
        }
        editionsSeen = learners.editions();
        return null;
    }
}
