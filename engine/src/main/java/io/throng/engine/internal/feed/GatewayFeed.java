package io.throng.engine.internal.feed;

import io.throng.base.internal.bits.BitReader;
import io.throng.engine.internal.counters.EngineCounter;
import io.throng.engine.internal.players.ClientConnection;
import io.throng.engine.internal.players.Route;
import io.throng.link.internal.batch.Backlog;
import io.throng.link.internal.batch.Batch;
import io.throng.link.internal.batch.Delivery;
import io.throng.link.internal.batch.DownlinkWriter;
import io.throng.link.internal.batch.Outlet;
import io.throng.link.internal.batch.Replay;
import io.throng.link.internal.batch.UplinkReader;
import io.throng.link.internal.sbe.ChunkKind;
import io.throng.model.DisconnectReason;
import io.throng.model.Payload;
import io.throng.model.internal.admission.Ticket;
import io.throng.model.internal.focus.FocusValue;
import io.throng.model.internal.messages.Mailbox;
import io.throng.model.internal.transfer.Pump;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The stream to one gateway, and the connections that come through that gateway. A tick never waits for a gateway: a
 * backlog that exceeds its bound is thrown away, and the gateway is told to attach again.
 */
final class GatewayFeed implements Route, UplinkReader.Listener {
    private static final Logger LOG = LoggerFactory.getLogger(GatewayFeed.class);
    private static final int PAYLOAD_BYTES_PER_TICK = 256 * 1024;
    private static final int ACTORS_PER_BACKLOG = 10_000;
    private static final int MAX_BACKLOG_BYTES = 256 << 20;
    private static final int MAX_REPLAY_BYTES = 256 << 20;
    private static final Batch EMPTY = new Batch();

    private enum Stage {
        DETACHED,
        AWAITING_SNAPSHOT,
        STREAMING
    }

    private final long gatewayId;
    private final long worldId;
    private final FeedSources world;
    private final int maxBacklogBytes;
    private final Map<Integer, ClientConnection> bySession = new LinkedHashMap<>();

    private final Map<Integer, CompletableFuture<Optional<Delivery>>> questions = new HashMap<>();

    /** The clients that need a replay with the next tick. */
    private final Set<ClientConnection> resent = new LinkedHashSet<>();

    private final DownlinkWriter own = new DownlinkWriter();
    private final PayloadFeed payloads;
    private Outlet outlet;
    private Backlog backlog;
    private Stage stage = Stage.DETACHED;
    private int epoch;
    private int lastTickSeen;
    private int lastQuestion;
    /** The size of what was sent again after the last snapshot and for moves, which the backlog may hold beyond its bound until it has drained. */
    private int snapshotBytes;

    private long lastHeardNs;

    GatewayFeed(long gatewayId, Outlet outlet, long worldId, FeedSources world, int maxBacklogBytes, long nowNs) {
        this.gatewayId = gatewayId;
        this.outlet = outlet;
        this.worldId = worldId;
        this.world = world;
        this.maxBacklogBytes = maxBacklogBytes;
        backlog = new Backlog(gatewayId, outlet);
        payloads = new PayloadFeed(world.description().transfers().cacheBytes(), world.counters());
        lastHeardNs = nowNs;
    }

    /** The gateway has dialled again. Its connections stay. */
    void relink(Outlet next, long nowNs) {
        outlet = next;
        backlog = new Backlog(gatewayId, next);
        stage = Stage.DETACHED;
        lastHeardNs = nowNs;
    }

    /**
     * Whether to read a chunk of this epoch. The gateway raises its epoch each time it attaches, so a chunk with a
     * lower epoch is stale.
     */
    boolean accepts(int chunkEpoch, long nowNs) {
        if (chunkEpoch < epoch) {
            return false;
        }
        epoch = chunkEpoch;
        lastHeardNs = nowNs;
        return true;
    }

    GatewayStatus status(long nowNs) {
        return new GatewayStatus(gatewayId, bySession.size(), silentNs(nowNs));
    }

    long silentNs(long nowNs) {
        return nowNs - lastHeardNs;
    }

    /** Sends a tick, unless the gateway is not attached. {@code tokenKeyId} is 0 if the engine has no token keys. */
    void publish(DownlinkWriter tick, long tokenKeyId) {
        backlog.beginTick(world.clock().tick());
        backlog.release(world.releases().releasedTick());
        if (stage == Stage.STREAMING
                && backlog.bytes()
                        > allowedBytes(maxBacklogBytes, world.actors().liveCount()) + snapshotBytes) {
            LOG.warn("Gateway {} fell behind and is cut off until it attaches again", Long.toHexString(gatewayId));
            world.counters().add(EngineCounter.GATEWAYS_CUT_OFF);
            cutOff();
        } else if (stage == Stage.STREAMING) {
            // Payloads go only to a gateway that is keeping up, so they never get it cut off.
            payloads.write(own, backlog.isBlocked() ? 0 : Math.min(PAYLOAD_BYTES_PER_TICK, maxBacklogBytes / 4));
            backlog.add(epoch, tick, ChunkKind.MORE);
            writeReplay(true);
            sendOwn(tokenKeyId);
        }
    }

    /** Throws away what waits for the gateway, and tells it to attach again. */
    void cutOff() {
        stage = Stage.DETACHED;
        backlog.clear();
        backlog.add(epoch, EMPTY, ChunkKind.CUT_OFF);
        own.clear();
    }

    /** Offers what waits, but little more than {@code snapshotAllowance} bytes of a snapshot. Returns how much of one it sent. */
    int flush(int snapshotAllowance) {
        backlog.release(world.releases().releasedTick());
        int sent = backlog.sendSnapshot(snapshotAllowance);
        backlog.flush();
        if (backlog.bytes() == 0) {
            snapshotBytes = 0;
        }
        return sent;
    }

    void sayGoodbye() {
        backlog.clear();
        backlog.add(epoch, EMPTY, ChunkKind.GOODBYE);
    }

    void close() {
        List.copyOf(bySession.values())
                .forEach(connection ->
                        world.connections().drop(connection, DisconnectReason.SERVER_GONE, "its gateway is gone"));
        outlet.close();
    }

    @Override
    public void onAttach(long mirroredWorldId, int lastTick) {
        stage = Stage.AWAITING_SNAPSHOT;
        lastTickSeen = mirroredWorldId == worldId ? lastTick : 0;
        backlog.clear();
    }

    @Override
    public void onConnect(int sessionId, Ticket ticket) {
        if (!bySession.containsKey(sessionId)) {
            world.connections().admit(this, sessionId, ticket);
        }
    }

    @Override
    public void onDisconnect(int sessionId) {
        ClientConnection connection = bySession.get(sessionId);
        if (connection != null) {
            world.connections().drop(connection, DisconnectReason.CLOSED, "");
        }
    }

    @Override
    public void expect(int[] connectionIds, int count) {
        world.inputs().expect(connectionIds, count);
    }

    @Override
    public void onInput(int connectionId, BitReader payload) {
        world.inputs().onInput(this, connectionId, payload);
    }

    @Override
    public long gatewayId() {
        return gatewayId;
    }

    @Override
    public void opened(ClientConnection connection) {
        bySession.put(connection.sessionId(), connection);
    }

    @Override
    public void admitted(ClientConnection connection) {
        if (connection.hasMoved() && connection.movedInOnTick == 0) {
            connection.movedInOnTick = world.clock().nextTick();
        }
        if (stage == Stage.STREAMING) {
            own.admitted(connection.sessionId(), connection.id());
        }
    }

    @Override
    public void focus(ClientConnection connection, FocusValue focus) {
        if (stage == Stage.STREAMING) {
            own.focus(connection.sessionId(), focus);
        }
    }

    @Override
    public void send(ClientConnection connection, int order, boolean isReliable, byte[] message) {
        if (stage == Stage.STREAMING) {
            own.sessionCall(connection.sessionId(), order, isReliable, message);
        }
    }

    @Override
    public void replay(ClientConnection connection) {
        if (stage == Stage.STREAMING) {
            resent.add(connection);
        }
    }

    @Override
    public void member(ClientConnection connection, int order, int group, boolean isMember) {
        if (stage == Stage.STREAMING && connection.isRouted()) {
            own.member(order, connection.sessionId(), group, isMember);
        }
    }

    @Override
    public Pump pump(int sessionId) {
        return new Pump() {
            @Override
            public void start(int tag, Payload payload, int offset, int chunkBytes) {
                payloads.start(sessionId, tag, payload, offset, chunkBytes);
            }

            @Override
            public void stop(int tag) {
                payloads.stop(sessionId, tag);
            }
        };
    }

    @Override
    public void ended(ClientConnection connection, DisconnectReason reason, String detail) {

        if (stage == Stage.STREAMING) {
            own.ended(connection.sessionId(), reason, detail);
        }
    }

    @Override
    public @Nullable CompletableFuture<Optional<Delivery>> explain(ClientConnection connection, int slot) {
        if (stage != Stage.STREAMING) {
            return null;
        }
        questions.values().removeIf(CompletableFuture::isDone);
        var answer = new CompletableFuture<Optional<Delivery>>();
        questions.put(++lastQuestion, answer);
        own.explain(lastQuestion, connection.sessionId(), slot);
        return answer;
    }

    @Override
    public void onExplanation(int question, @Nullable Delivery delivery) {
        CompletableFuture<Optional<Delivery>> answer = questions.remove(question);
        if (answer != null) {
            answer.complete(Optional.ofNullable(delivery));
        }
    }

    @Override
    public void released(ClientConnection connection) {
        bySession.remove(connection.sessionId());
    }

    @Override
    public int maxReplayBytes() {
        return Math.min(Mailbox.MAX_BYTES, MAX_REPLAY_BYTES / Math.max(1, bySession.size()));
    }

    /**
     * The bound on the backlog. It grows with the world, whose ticks grow too, so a gateway can survive an equally long
     * pause.
     */
    static long allowedBytes(int maxBacklogBytes, int actors) {
        return Math.min(MAX_BACKLOG_BYTES, (long) maxBacklogBytes * Math.max(1, actors / ACTORS_PER_BACKLOG));
    }

    boolean isAwaitingSnapshot() {
        return stage == Stage.AWAITING_SNAPSHOT;
    }

    int connectionCount() {
        return bySession.size();
    }

    /** Begins the stream with a snapshot of the tick that has just been {@link #publish published}, and lists the gateway's connections. */
    void attach(CompletableFuture<Batch> snapshot, long tokenKeyId) {
        stage = Stage.STREAMING;
        own.clear();
        resent.clear();
        world.snapshots().writeDeparted(own, lastTickSeen);
        payloads.clear();
        // A snapshot may include destroyed actors. A client that moved here after the gateway's last tick may already
        // have seen them destroyed, so it is admitted on the next tick, whose roster omits them.
        List<ClientConnection> movedIn = new ArrayList<>();
        for (ClientConnection connection : List.copyOf(bySession.values())) {
            if (connection.movedInOnTick > lastTickSeen) {
                movedIn.add(connection);
            } else {
                world.connections().resend(connection);
            }
        }
        writeReplay(false);
        snapshotBytes = own.length();
        backlog.beginWith(epoch, snapshot);
        sendOwn(tokenKeyId);
        for (ClientConnection waiting : movedIn) {
            waiting.movedInOnTick = 0;
            world.connections().resend(waiting);
        }
        snapshotBytes += own.length();
    }

    private void writeReplay(boolean isAfterMoves) {
        Replay replay = resent.isEmpty() ? null : world.connections().replayer.replayFor(this, resent, isAfterMoves);
        resent.clear();
        if (replay != null) {
            int before = own.length();
            own.replay(replay);
            snapshotBytes = Math.min(MAX_BACKLOG_BYTES, snapshotBytes + own.length() - before);
        }
    }

    private void sendOwn(long tokenKeyId) {
        if (tokenKeyId != 0) {
            own.tokenKey(tokenKeyId);
        }

        backlog.add(epoch, own, ChunkKind.LAST);
        own.clear();
    }
}
