package io.throng.engine.internal.core;

import io.throng.engine.internal.persistence.Checkpoint;
import io.throng.engine.internal.world.WorldParts;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Decides when a world's checkpoint is taken. The world's thread only. */
final class Checkpoints {
    /** A change to the bans brings the next checkpoint forward, but to no less than this long after the last one. */
    private static final long AFTER_BAN_NS = 250_000_000;

    private final WorldParts parts;
    private @Nullable Consumer<Supplier<Checkpoint>> sink;
    private long periodNs;
    private long lastNs;

    Checkpoints(WorldParts parts, long nowNs) {
        this.parts = parts;
        lastNs = nowNs;
    }

    void sendTo(Consumer<Supplier<Checkpoint>> next, Duration period) {
        sink = next;
        periodNs = period.toNanos();
    }

    /** The future completes once the sink has the checkpoint, which waits for any standby. */
    CompletableFuture<Void> take() {
        Consumer<Supplier<Checkpoint>> target = sink;
        if (target == null) {
            return CompletableFuture.runAsync(() -> {}, parts.releases);
        }
        Supplier<Checkpoint> capture = parts.persistence.capture();
        return CompletableFuture.runAsync(() -> target.accept(capture), parts.releases);
    }

    void takeIfDue(long nowNs) {
        long sinceNs = nowNs - lastNs;
        if (sink != null && (sinceNs >= periodNs || (sinceNs >= AFTER_BAN_NS && parts.persistence.haveBansChanged()))) {
            lastNs = nowNs;
            var unused = take();
        }
    }
}
