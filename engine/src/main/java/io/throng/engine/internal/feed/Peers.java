package io.throng.engine.internal.feed;

import io.throng.base.internal.limits.AwakeClock;
import io.throng.base.internal.limits.Timeouts;
import io.throng.link.internal.batch.Outlet;
import io.throng.link.internal.terms.Notice;
import java.util.Iterator;
import org.agrona.DirectBuffer;
import org.agrona.ExpandableArrayBuffer;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** The gateways and following engines that are linked to this engine, whatever its role. It tells them its standing. */
public final class Peers {
    private final Long2ObjectHashMap<Peer> peers = new Long2ObjectHashMap<>();
    private final AwakeClock clock;
    private final ExpandableArrayBuffer encoded = new ExpandableArrayBuffer();
    private Notice.Standing standing = Notice.Standing.NONE;
    private int encodedLength = standing.encode(encoded);
    private boolean isAnyOwed;

    public Peers(long nowNs) {
        clock = new AwakeClock(nowNs);
    }

    /** The peer has dialled, for the first time or again. */
    public void onLinked(long id, Outlet link, long nowNs) {
        Peer peer = peerOf(id);
        if (peer.link != null) {
            peer.link.close();
        }
        peer.link = link;
        peer.heardNs = clock.advanceTo(nowNs);
    }

    public boolean isLinked(long id) {
        Peer peer = peers.get(id);
        return peer != null && peer.link != null;
    }

    /** Whether the peer has asked for this engine's standing, and so would hear of a change. */
    public boolean isListening(long id) {
        Peer peer = peers.get(id);
        return peer != null && peer.hasInquired;
    }

    /** An outlet that leads to the peer's present link, and refuses messages while there is none. Closing it forgets the peer. */
    public Outlet outletOf(long id) {
        return peerOf(id);
    }

    public void onHeard(long id, long nowNs) {
        Peer peer = peers.get(id);
        if (peer != null) {
            peer.heardNs = clock.advanceTo(nowNs);
        }
    }

    public void onInquiry(long id, long nowNs) {
        onHeard(id, nowNs);
        Peer peer = peers.get(id);
        if (peer != null) {
            peer.hasInquired = true;
            peer.isOwed = true;
            isAnyOwed = true;
        }
    }

    /** A change goes at once to every peer that is listening. */
    public void setStanding(Notice.Standing next) {
        if (!next.equals(standing)) {
            standing = next;
            encodedLength = next.encode(encoded);
            peers.values().forEach(peer -> peer.isOwed = peer.hasInquired);
            isAnyOwed = true;
        }
    }

    public void flush() {
        if (isAnyOwed) {
            isAnyOwed = false;
            for (Peer peer : peers.values()) {
                peer.isOwed = peer.isOwed && !peer.offer(encoded, 0, encodedLength);
                isAnyOwed |= peer.isOwed;
            }
        }
    }

    public void dropSilent(long nowNs) {
        long awakeNs = clock.advanceTo(nowNs);
        for (Iterator<Peer> each = peers.values().iterator(); each.hasNext(); ) {
            Peer peer = each.next();
            if (awakeNs - peer.heardNs > Timeouts.SERVER_NS) {
                each.remove();
                peer.close();
            }
        }
    }

    private Peer peerOf(long id) {
        return peers.computeIfAbsent(id, (long key) -> new Peer(key));
    }

    private final class Peer implements Outlet {
        final long id;

        @Nullable
        Outlet link;

        long heardNs = clock.awakeNs();
        boolean hasInquired;
        boolean isOwed;

        Peer(long id) {
            this.id = id;
        }

        @Override
        public boolean offer(DirectBuffer buffer, int offset, int length) {
            return link != null && link.offer(buffer, offset, length);
        }

        @Override
        public void close() {
            if (link != null) {
                link.close();
                link = null;
            }
            if (equals(peers.get(id))) {
                peers.remove(id);
            }
        }
    }
}
