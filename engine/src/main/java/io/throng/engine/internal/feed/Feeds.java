package io.throng.engine.internal.feed;

import io.throng.base.internal.bits.MalformedException;
import io.throng.base.internal.limits.AwakeClock;
import io.throng.base.internal.limits.Timeouts;
import io.throng.engine.internal.counters.EngineCounter;
import io.throng.link.internal.batch.Chunk;
import io.throng.link.internal.batch.DownlinkWriter;
import io.throng.link.internal.batch.Outlet;
import io.throng.link.internal.batch.UplinkReader;
import io.throng.link.internal.readings.LinkCounter;
import io.throng.link.internal.sbe.ChunkKind;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.agrona.DirectBuffer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The feeds of all the gateways. A tick is encoded once, and every gateway is sent the same bytes. */
public final class Feeds {
    private static final Logger LOG = LoggerFactory.getLogger(Feeds.class);

    private final FeedSources world;
    private final long worldId;
    private final int maxBacklogBytes;
    private final Map<Long, GatewayFeed> feeds = new LinkedHashMap<>();
    /** The feeds measure silence on this clock, so that a pause of the engine does not look like a silent gateway. */
    private final AwakeClock clock;

    private final Chunk chunk = new Chunk();
    private final UplinkReader reader = new UplinkReader();

    private volatile long tokenKeyId;

    public Feeds(FeedSources world, long worldId, int maxBacklogBytes, long nowNs) {
        clock = new AwakeClock(nowNs);
        this.world = world;
        this.worldId = worldId;
        this.maxBacklogBytes = maxBacklogBytes;
    }

    public void onGateway(long gatewayId, Outlet outlet, long nowNs) {
        GatewayFeed known = feeds.get(gatewayId);
        if (known == null) {

            feeds.put(
                    gatewayId,
                    new GatewayFeed(gatewayId, outlet, worldId, world, maxBacklogBytes, clock.advanceTo(nowNs)));
        } else {
            known.relink(outlet, clock.advanceTo(nowNs));
        }
    }

    public void onMessage(DirectBuffer buffer, int length, long nowNs) {
        if (!chunk.wrap(buffer, 0, length)) {
            world.counters().add(LinkCounter.LINK_MESSAGES_MALFORMED);
            return;
        }
        GatewayFeed feed = feeds.get(chunk.gatewayId());
        if (feed == null || !feed.accepts(chunk.epoch(), clock.advanceTo(nowNs))) {
            world.counters().add(EngineCounter.INPUTS_STALE);
        } else if (chunk.kind() == ChunkKind.GOODBYE) {
            LOG.info("Gateway {} has left", Long.toHexString(chunk.gatewayId()));
            feeds.remove(chunk.gatewayId());
            feed.close();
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
        feeds.entrySet().removeIf(entry -> {
            boolean isLost = entry.getValue().silentNs(awakeNs) > Timeouts.SERVER_NS;
            if (isLost) {
                LOG.warn(
                        "Gateway {} went silent. Those of its players who have not moved are disconnected",
                        Long.toHexString(entry.getKey()));
                world.counters().add(EngineCounter.GATEWAYS_LOST);
                entry.getValue().close();
            }
            return isLost;
        });
    }

    public void publish(DownlinkWriter tick) {
        feeds.values().forEach(feed -> feed.publish(tick, tokenKeyId));
    }

    /** Any thread. */
    public void setTokenKeyId(long id) {
        tokenKeyId = id;
    }

    public List<GatewayStatus> statuses() {
        return feeds.values().stream().map(feed -> feed.status(clock.awakeNs())).toList();
    }

    public void flush() {
        feeds.values().forEach(GatewayFeed::flush);
    }

    public void sayGoodbye() {
        feeds.values().forEach(GatewayFeed::sayGoodbye);
    }
}
