package io.throng.engine.internal.feed;

import io.throng.link.internal.batch.Backlog;
import io.throng.link.internal.batch.Batch;
import io.throng.link.internal.batch.Outlet;
import io.throng.link.internal.sbe.ChunkKind;
import java.util.concurrent.CompletableFuture;

/**
 * The world stream for a reader in the engine's own process, such as a recorder. It has the chunks that a gateway gets, without
 * anything about sessions, and like those they wait for any standby. A tick never waits for the reader.
 *
 * <p>The stream starts with a snapshot of the world <em>before</em> a tick, so that the reader also gets that tick's calls. If the
 * reader falls too far behind, it gets {@link ChunkKind#CUT_OFF}, and then such a snapshot again.
 */
final class TapFeed {
    private static final Batch EMPTY = new Batch();

    private final FeedSources world;
    private final int maxBacklogBytes;
    private final Backlog backlog;
    private boolean isStreaming;

    TapFeed(Outlet outlet, FeedSources world, int maxBacklogBytes) {
        this.world = world;
        this.maxBacklogBytes = maxBacklogBytes;
        backlog = new Backlog(0, outlet);
    }

    void beforeTick(long worldId) {
        CompletableFuture<Batch> snapshot =
                (isStreaming || backlog.bytes() > 0) ? null : world.snapshots().take(worldId);
        if (snapshot != null) {
            isStreaming = true;
            backlog.beginWith(0, snapshot);
            backlog.add(0, EMPTY, ChunkKind.LAST);
        }
    }

    void publish(Batch tick) {
        backlog.beginTick(world.clock().tick());
        backlog.release(world.releases().releasedTick());
        if (isStreaming
                && backlog.bytes()
                        > GatewayFeed.allowedBytes(
                                maxBacklogBytes, world.actors().liveCount())) {
            isStreaming = false;
            backlog.clear();
            backlog.add(0, EMPTY, ChunkKind.CUT_OFF);
        } else if (isStreaming) {
            backlog.add(0, tick, ChunkKind.LAST);
        }
    }

    void flush() {
        backlog.release(world.releases().releasedTick());
        backlog.sendSnapshot(Integer.MAX_VALUE);
        backlog.flush();
    }

    void sayGoodbye() {
        backlog.add(0, EMPTY, ChunkKind.GOODBYE);
    }
}
