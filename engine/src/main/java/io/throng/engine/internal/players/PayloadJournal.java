package io.throng.engine.internal.players;

import io.throng.base.internal.access.PackagePrivate;
import io.throng.engine.internal.journal.Journal;
import io.throng.engine.internal.journal.Section;
import io.throng.engine.internal.journal.WorldImage;
import io.throng.model.Payload;
import io.throng.model.PayloadId;
import io.throng.model.internal.transfer.TransferState;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes the payloads that are being sent to clients to the journal: each once, however many clients it is for, and a piece on each
 * tick, so that a large one does not hold the tick's output up.
 */
final class PayloadJournal {
    private static final int BYTES_PER_TICK = 512 * 1024;

    private final Journal journal;

    /** What has yet to be written of each payload that is in use. */
    private final Map<PayloadId, ByteBuffer> unwritten = new LinkedHashMap<>();

    PayloadJournal(Journal journal) {
        this.journal = journal;
    }

    /** The payload, or null unless the image has all of it. */
    static @Nullable Payload read(WorldImage image, PayloadId id) {
        ByteBuffer whole = ByteBuffer.allocate(id.size());
        image.parts(Section.PAYLOAD, keyOf(id)).forEach(whole::put);
        // Payload.of would copy the bytes and hash them again.
        return whole.hasRemaining() ? null : PackagePrivate.construct(Payload.class, id, whole.array());
    }

    private static String keyOf(PayloadId id) {
        return id.sha256() + "/" + id.size();
    }

    void restart() {
        unwritten.clear();
    }

    boolean isComplete() {
        return unwritten.values().stream().noneMatch(ByteBuffer::hasRemaining);
    }

    void write(Collection<ClientConnection> transferring) {
        Set<PayloadId> inUse = new HashSet<>();
        for (ClientConnection connection : transferring) {
            TransferState.forEachPayload(connection.transfers, payload -> {
                if (inUse.add(payload.id())) {
                    unwritten.computeIfAbsent(payload.id(), unused -> payload.buffer());
                }
            });
        }
        unwritten.keySet().stream()
                .filter(id -> !inUse.contains(id))
                .forEach(id -> journal.remove(Section.PAYLOAD, keyOf(id)));
        unwritten.keySet().retainAll(inUse);
        int room = BYTES_PER_TICK;
        for (Map.Entry<PayloadId, ByteBuffer> each : unwritten.entrySet()) {
            byte[] piece = new byte[Math.min(room, each.getValue().remaining())];
            if (piece.length > 0) {
                each.getValue().get(piece);
                room -= journal.append(
                        Section.PAYLOAD, keyOf(each.getKey()), out -> out.writeBytes(piece, 0, piece.length));
            }
        }
    }
}
