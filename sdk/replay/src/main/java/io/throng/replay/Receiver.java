package io.throng.replay;

import io.throng.model.Payload;
import io.throng.model.PayloadId;
import io.throng.model.Transfer;
import io.throng.model.Transfers;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Receives recordings. It keeps the most recent interrupted transfers, so that a second attempt continues where the
 * first stopped.
 */
final class Receiver {
    private static final long MAX_BROKEN_BYTES = Payload.MAX_BYTES;

    private final int chunkBytes;

    /**
     * The key includes the sender, so that a player cannot spoil another's upload by sending a false start of the same
     * file.
     */
    private final Map<Map.Entry<String, PayloadId>, Transfer> broken = new LinkedHashMap<>();

    private long brokenBytes;

    Receiver(ReplaySettings settings) {
        chunkBytes = settings.chunkBytes;
    }

    Transfer receive(Transfers transfers, String sender, PayloadId id) {
        Map.Entry<String, PayloadId> key = Map.entry(sender, id);
        Transfer before = forget(key);
        Transfer transfer = before != null
                ? transfers.resume(before)
                : chunkBytes == 0 ? transfers.receive(id) : transfers.receive(id, chunkBytes);
        return transfer.onFailed(failure -> {
            if (failure != Transfer.Failure.WRONG_HASH
                    && transfer.bytesDone() > 0
                    && broken.putIfAbsent(key, transfer) == null) {
                brokenBytes += RecordingStore.cost(id);
                while (brokenBytes > MAX_BROKEN_BYTES) {
                    forget(broken.keySet().iterator().next());
                }
            }
        });
    }

    private @Nullable Transfer forget(Map.Entry<String, PayloadId> key) {
        Transfer transfer = broken.remove(key);
        brokenBytes -= transfer == null ? 0 : RecordingStore.cost(transfer.id());
        return transfer;
    }
}
