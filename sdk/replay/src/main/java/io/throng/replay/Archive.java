package io.throng.replay;

import io.throng.model.Disposable;
import io.throng.model.Payload;
import io.throng.model.PayloadId;
import io.throng.model.World;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * The server's folder of recordings, for the game's thread. It tracks which recordings are in use, and each player's
 * bytes. After a takeover the bloodstains hold their recordings again, and the players' bytes count from zero.
 */
@Disposable
final class Archive {
    private final RecordingStore store;

    /** Read by the threads that write to the folder. */
    private final Map<PayloadId, Integer> uses = new ConcurrentHashMap<>();

    private final Map<PayloadId, String> uploaders = new HashMap<>();
    private final Map<String, Long> bytesByPlayer = new HashMap<>();

    Archive(ReplaySettings settings) {
        store = new RecordingStore(settings.folder.resolve("server"), settings.folderBytes);
    }

    /** Keeps a recording from being deleted until each hold has had a {@link #release}. */
    void hold(PayloadId id) {
        uses.merge(id, 1, Integer::sum);
    }

    void release(PayloadId id) {
        uses.computeIfPresent(id, (unused, count) -> count == 1 ? null : count - 1);
    }

    long bytesOf(String playerId) {
        return bytesByPlayer.getOrDefault(playerId, 0L);
    }

    void charge(String playerId, long bytes) {
        bytesByPlayer.merge(playerId, bytes, (old, more) -> old + more == 0 ? null : old + more);
    }

    /** Counts a stored recording against a player until it is deleted. */
    void attribute(PayloadId id, String playerId) {
        if (uploaders.putIfAbsent(id, playerId) == null) {
            charge(playerId, RecordingStore.cost(id));
        }
    }

    /** {@code file} runs on another thread. */
    CompletableFuture<PayloadId> put(World world, Supplier<Payload> file) {
        return Futures.offload(world, () -> {
                    Payload made = file.get();
                    return Map.entry(made.id(), store.put(made, uses::containsKey));
                })
                .thenApply(stored -> {
                    stored.getValue().forEach(this::onDeleted);
                    return stored.getKey();
                });
    }

    /** Fails if the folder lacks the file, or the file's hash is wrong. */
    CompletableFuture<Payload> load(World world, PayloadId id) {
        return Futures.offload(world, () -> store.load(id).orElseThrow(() -> missing(id)));
    }

    CompletableFuture<Recording> open(World world, PayloadId id) {
        return Futures.offload(world, () -> store.get(id).orElseThrow(() -> missing(id)));
    }

    private void onDeleted(PayloadId id) {
        String uploader = uploaders.remove(id);
        if (uploader != null) {
            charge(uploader, -RecordingStore.cost(id));
        }
    }

    private static ReplayException missing(PayloadId id) {
        return new ReplayException(ReplayException.Reason.NOT_FOUND, "the server has no recording " + id);
    }
}
