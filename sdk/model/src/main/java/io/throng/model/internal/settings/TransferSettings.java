package io.throng.model.internal.settings;

import io.throng.base.internal.text.Check;
import io.throng.model.Transfers;
import java.util.function.BiConsumer;

/**
 * How a world's transfers are paced.
 *
 * @param chunkBytes for a receiver that states no preference
 * @param chunksPerTick the most for one client, in each direction
 * @param cacheMb the most payload that a gateway holds
 */
public record TransferSettings(int chunkBytes, int chunksPerTick, int cacheMb) {
    public static final TransferSettings DEFAULT = new TransferSettings(1024, 8, 128);

    public TransferSettings {
        Check.range("--chunk-bytes", chunkBytes, Transfers.MIN_CHUNK_BYTES, Transfers.MAX_CHUNK_BYTES);
        Check.range("--chunks-per-tick", chunksPerTick, 1, 1024);
        Check.range("--gateway-cache-mb", cacheMb, 1, 16_384);
    }

    public long cacheBytes() {
        return (long) cacheMb << 20;
    }

    /** Gives each setting's flag and value. */
    public void describeTo(BiConsumer<String, Number> each) {
        each.accept("--chunk-bytes", chunkBytes);
        each.accept("--chunks-per-tick", chunksPerTick);
        each.accept("--gateway-cache-mb", cacheMb);
    }
}
