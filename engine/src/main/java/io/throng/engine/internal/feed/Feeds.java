package io.throng.engine.internal.feed;

import io.throng.base.internal.bits.MalformedException;
import io.throng.base.internal.limits.AwakeClock;
import io.throng.base.internal.limits.Timeouts;
import io.throng.engine.internal.counters.EngineCounter;
import io.throng.engine.internal.players.Route;
import io.throng.link.internal.batch.Batch;
import io.throng.link.internal.batch.Chunk;
import io.throng.link.internal.batch.DownlinkWriter;
import io.throng.link.internal.batch.Outlet;
import io.throng.link.internal.batch.UplinkReader;
import io.throng.link.internal.readings.LinkCounter;
import io.throng.link.internal.sbe.ChunkKind;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.agrona.DirectBuffer;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The feeds of all the gateways. A tick is encoded once, and every gateway is sent the same bytes. When many gateways attach at once,
 * as they do after a takeover, the work of sending them snapshots is spread over several ticks. In a very large world, so is the
 * work of listing their connections.
 */
public final class Feeds {
    private static final Logger LOG = LoggerFactory.getLogger(Feeds.class);

    private static final long HEARD_NS = 2_000_000_000L;

    /** A tick takes no further gateway once it has listed one part in this many of the world's connections. */
    private static final int LISTING_TICKS = 4;

    /** A tick can always afford to list this many connections. Their gateways are detached, so it has had no input from them. */
    private static final int MIN_LISTED_PER_TICK = 10_000;

    /** How much of all snapshots one flush sends. Encrypting and copying that takes about a millisecond. */
    private static final int SNAPSHOT_BYTES_PER_FLUSH = 512 * 1024;

    private final FeedSources world;
    private final Peers peers;
    private long worldId;
    private final int maxBacklogBytes;
    private final Long2ObjectHashMap<GatewayFeed> byId = new Long2ObjectHashMap<>();

    /** The same feeds, oldest first. */
    private final List<GatewayFeed> feeds = new ArrayList<>();

    /** The feeds measure silence on this clock, so that a pause of the engine does not look like a silent gateway. */
    private final AwakeClock clock;

    private final Chunk chunk = new Chunk();
    private final UplinkReader reader = new UplinkReader();

    private @Nullable TapFeed tap;
    private volatile long tokenKeyId;

    // The indexes of the feeds that go first when gateways next attach, and when snapshots are next sent. Both go
    // round, so that no gateway waits for ever behind one that attaches again and again.
    private int nextToAttach;
    private int nextToFlush;

    private boolean isIgnoringInput;
    private boolean hasIgnoredInput;

    public Feeds(FeedSources world, Peers peers, long worldId, int maxBacklogBytes, long nowNs) {
        clock = new AwakeClock(nowNs);
        this.world = world;
        this.peers = peers;
        this.worldId = worldId;
        this.maxBacklogBytes = maxBacklogBytes;
    }

    /** For an engine that is taking a world over. Call it before any gateway has a feed. */
    public void setWorldId(long id) {
        worldId = id;
    }

    /** A peer has dialled. If it is a gateway that has a feed, its connections stay, and it attaches again. */
    public void onLinked(long peerId, long nowNs) {
        GatewayFeed known = byId.get(peerId);
        if (known != null) {
            known.relink(peers.outletOf(peerId), clock.advanceTo(nowNs));
        }
    }

    /** The route through a gateway, which need not be linked yet. */
    public Route routeOf(long gatewayId) {
        return feedOf(gatewayId);
    }

    /**
     * Stops or starts taking what gateways send. Clients send again whatever the engine has not acknowledged when their gateways
     * resynchronise, so every gateway is made to do that afterwards.
     */
    public void setIgnoringInput(boolean isIgnoring) {
        isIgnoringInput = isIgnoring;
        if (!isIgnoring && hasIgnoredInput) {
            hasIgnoredInput = false;
            feeds.forEach(GatewayFeed::cutOff);
        }
    }

    private GatewayFeed feedOf(long gatewayId) {
        GatewayFeed feed = byId.get(gatewayId);
        if (feed == null) {
            feed = new GatewayFeed(
                    gatewayId, peers.outletOf(gatewayId), worldId, world, maxBacklogBytes, clock.awakeNs());
            byId.put(gatewayId, feed);
            feeds.add(feed);
        }
        return feed;
    }

    private void remove(GatewayFeed feed) {
        byId.remove(feed.gatewayId());
        feeds.remove(feed);
        feed.close();
    }

    public void onMessage(DirectBuffer buffer, int length, long nowNs) {
        if (!chunk.wrap(buffer, 0, length)) {
            world.counters().add(LinkCounter.LINK_MESSAGES_MALFORMED);
            return;
        }
        peers.onHeard(chunk.gatewayId(), nowNs);
        GatewayFeed feed = peers.isLinked(chunk.gatewayId()) ? feedOf(chunk.gatewayId()) : null;
        if (feed == null || !feed.accepts(chunk.epoch(), clock.advanceTo(nowNs))) {
            world.counters().add(EngineCounter.INPUTS_STALE);
        } else if (chunk.kind() == ChunkKind.GOODBYE) {
            LOG.info("Gateway {} has left", Long.toHexString(chunk.gatewayId()));
            remove(feed);
        } else if (isIgnoringInput) {
            hasIgnoredInput |= chunk.payload().capacity() > 0;
        } else {
            try {
                reader.read(chunk.payload(), feed);
            } catch (MalformedException | IndexOutOfBoundsException e) {
                world.counters().add(LinkCounter.LINK_MESSAGES_MALFORMED);
            }
        }
    }

    /** Gives up on the gateways that have been silent for too long. */
    public void dropSilent(long nowNs) {
        long awakeNs = clock.advanceTo(nowNs);
        for (int i = feeds.size() - 1; i >= 0; i--) {
            GatewayFeed feed = feeds.get(i);
            if (feed.silentNs(awakeNs) > Timeouts.SERVER_NS) {
                LOG.warn(
                        "Gateway {} went silent. Those of its players who have not moved are disconnected",
                        Long.toHexString(feed.gatewayId()));
                world.counters().add(EngineCounter.GATEWAYS_LOST);
                remove(feed);
            }
        }
    }

    /** See {@link TapFeed}. Call it before the first tick. */
    public void tap(Outlet reader) {
        tap = new TapFeed(reader, world, maxBacklogBytes);
    }

    public void beforeTick() {
        if (tap != null) {
            tap.beforeTick(worldId);
        }
    }

    public void publish(DownlinkWriter tick) {
        boolean isAnyWaiting = false;
        for (int i = 0; i < feeds.size(); i++) {
            feeds.get(i).publish(tick, tokenKeyId);
            isAnyWaiting |= feeds.get(i).isAwaitingSnapshot();
        }
        if (isAnyWaiting) {
            attachWaiting();
        }
        if (tap != null) {
            tap.publish(tick);
        }
    }

    /**
     * Gives this tick's snapshot to as many of the waiting gateways as the tick can afford. A gateway's connections have to be listed
     * as they are on its snapshot's tick, so the other gateways wait for a later snapshot.
     */
    private void attachWaiting() {
        CompletableFuture<Batch> snapshot = world.snapshots().take(worldId);
        if (snapshot == null) {
            return;
        }
        int connections = 0;
        for (GatewayFeed feed : feeds) {
            connections += feed.connectionCount();
        }
        int allowance = Math.max(MIN_LISTED_PER_TICK, connections / LISTING_TICKS);
        int first = nextToAttach;
        for (int i = 0; i < feeds.size(); i++) {
            int index = (first + i) % feeds.size();
            GatewayFeed feed = feeds.get(index);
            if (feed.isAwaitingSnapshot() && allowance <= 0) {
                nextToAttach = index;
                return;
            } else if (feed.isAwaitingSnapshot()) {
                allowance -= feed.connectionCount();
                feed.attach(snapshot, tokenKeyId);
            }
        }
    }

    /** Any thread. */
    public void setTokenKeyId(long id) {
        tokenKeyId = id;
    }

    /** The ids of the gateways that have been heard lately. */
    public List<Long> heardGateways() {
        return feeds.stream()
                .filter(feed -> feed.silentNs(clock.awakeNs()) < HEARD_NS)
                .map(GatewayFeed::gatewayId)
                .toList();
    }

    public List<GatewayStatus> statuses() {
        return feeds.stream().map(feed -> feed.status(clock.awakeNs())).toList();
    }

    public void flush() {
        int allowance = SNAPSHOT_BYTES_PER_FLUSH;
        nextToFlush = nextToFlush + 1 < feeds.size() ? nextToFlush + 1 : 0;
        for (int i = 0; i < feeds.size(); i++) {
            allowance -= feeds.get((nextToFlush + i) % feeds.size()).flush(allowance);
        }
        if (tap != null) {
            tap.flush();
        }
    }

    public void sayGoodbye() {
        feeds.forEach(GatewayFeed::sayGoodbye);
        if (tap != null) {
            tap.sayGoodbye();
        }
    }
}
