package io.throng.engine.internal.takeover;

import io.throng.link.internal.batch.Backlog;
import io.throng.link.internal.batch.Batch;
import io.throng.link.internal.batch.Outlet;
import io.throng.link.internal.sbe.ChunkKind;
import io.throng.link.internal.terms.Notice;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** A primary's record of its follower, and the stream of journal batches to it. Times are on the primary's awake clock. */
final class FollowerFeed {
    /** A follower cannot read a batch of twice this size. */
    static final int MAX_BATCH_BYTES = 128 << 20;

    private static final int MAX_BACKLOG_BYTES = 256 << 20;

    private record Sent(int tick, long atNs) {}

    final long id;
    final int epoch;
    final boolean wantsHandover;
    final String address;
    final long sinceNs;

    /** Whether the journal has been opened for it. */
    boolean hasBegun;

    /** Whether it has said that it could take over. */
    boolean isReady;

    /** Whether it may have been told that it is in sync. From then on it may take over, until it has left or a term has passed. */
    boolean isInSync;

    long heardNs;

    /** Set once the primary has finished with it. */
    Notice.@Nullable Dismissal dismissal;

    private final Backlog backlog;
    private final ArrayDeque<Sent> unacknowledged = new ArrayDeque<>();
    private long dismissedNs;
    private long lastLagNs;

    FollowerFeed(Notice.Report report, Outlet outlet, long nowNs) {
        id = report.followerId();
        epoch = report.epoch();
        wantsHandover = report.wantsHandover();
        address = report.address();
        backlog = new Backlog(id, outlet);
        sinceNs = nowNs;
        heardNs = nowNs;
    }

    void send(int tick, Batch batch, long nowNs) {
        unacknowledged.add(new Sent(tick, nowNs));
        backlog.add(epoch, batch, ChunkKind.LAST);
    }

    void flush() {
        backlog.flush();
    }

    void onAcknowledged(int tick, long nowNs) {
        while (!unacknowledged.isEmpty() && unacknowledged.element().tick <= tick) {
            lastLagNs = nowNs - unacknowledged.remove().atNs;
        }
    }

    void dismiss(Notice.Dismissal notice, long nowNs) {
        dismissal = notice;
        dismissedNs = unacknowledged.isEmpty() ? nowNs : unacknowledged.element().atNs;
        backlog.clear();
    }

    boolean isOverflowing() {
        return backlog.bytes() > MAX_BACKLOG_BYTES;
    }

    /** How long the follower has owed an acknowledgement, or its promise to leave. */
    long overdueNs(long nowNs) {
        return dismissal != null
                ? nowNs - dismissedNs
                : unacknowledged.isEmpty() ? 0 : nowNs - unacknowledged.element().atNs;
    }

    int lagTicks() {
        return unacknowledged.size();
    }

    long lagNs(long nowNs) {
        return Math.max(lastLagNs, overdueNs(nowNs));
    }
}
