package io.throng.gateway.internal.session;

import io.throng.gateway.internal.uplink.Uplink;
import io.throng.gateway.internal.view.Scene;
import io.throng.gateway.internal.view.View;
import io.throng.model.DisconnectReason;
import io.throng.model.internal.counters.Counter;
import io.throng.model.internal.counters.Counters;
import io.throng.protocol.internal.seal.Datagrams;
import io.throng.protocol.internal.seal.GatewayHandshake;
import io.throng.protocol.internal.seal.Identity;
import io.throng.protocol.internal.seal.Seal;
import io.throng.protocol.internal.seal.TokenKey;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.agrona.collections.Int2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** A gateway's clients, found by id rather than by address. It routes each datagram to a session or the handshake. */
public final class Sessions {
    private final Wire wire;
    private final GatewayHandshake handshake;
    private final RandomGenerator random;
    private final int maxClients;
    private final List<Session> all = new ArrayList<>();
    private final Int2ObjectHashMap<Session> byId = new Int2ObjectHashMap<>();
    private final Int2ObjectHashMap<Session> byConnection = new Int2ObjectHashMap<>();
    private final Map<String, SealedLine> byAttempt = new HashMap<>();

    public Sessions(
            TokenKey key, int maxClients, RandomGenerator random, DatagramSink sink, Uplink uplink, Counters counters) {
        this.random = random;
        this.maxClients = maxClients;
        wire = new Wire(sink, uplink, counters);
        handshake = new GatewayHandshake(key, random, counters);
    }

    public void onDatagram(byte[] datagram, int length, InetSocketAddress from, long nowNs, long epochSecond) {
        if (length > 0 && datagram[0] == Datagrams.SEALED) {
            Session session = byId.get(Seal.sessionId(datagram, length));
            if (session == null) {
                wire.counters.add(Counter.DATAGRAMS_UNAUTHENTICATED);
            } else {
                session.onDatagram(datagram, length, nowNs);
            }
            return;
        }
        byte[] answer =
                handshake.handle(datagram, length, from, epochSecond, request -> onRequest(request, from, nowNs));
        if (answer != null) {
            System.arraycopy(answer, 0, wire.nextDatagram(), 0, answer.length);
            wire.send(answer.length, from);
        }
    }

    /** A client has sent its token over a stream. Returns its session, or closes the line and returns null. */
    public @Nullable Session onStream(Line line, String token, long nowNs, long epochSecond) {
        Identity player = handshake.check(token, epochSecond, reason -> line.close(reason, ""));
        if (player == null) {
            return null;
        }
        if (all.size() >= maxClients) {
            wire.counters.add(Counter.HANDSHAKES_FULL);
            line.close(DisconnectReason.FULL, "");
            return null;
        }
        var session = new Session(newId(), player, line, wire, nowNs);
        add(session);
        session.confirm();
        return session;
    }

    /** Reads what handling this datagram will need. See {@link Prefetch}. */
    public long prefetch(byte[] datagram, int length) {
        Session session = byId.get(Seal.sessionId(datagram, length));
        return session == null ? 0 : session.prefetchReceive();
    }

    /** Sends the datagrams that have gathered. */
    public void flush() {
        wire.flush();
    }

    /** In the order that they came, which keeps each client's place within a tick steady. It only grows until a sweep. */
    public List<Session> all() {
        return all;
    }

    public @Nullable Session find(int sessionId) {
        Session session = byId.get(sessionId);
        return session == null || session.isClosed() ? null : session;
    }

    public @Nullable View viewOf(int connectionId) {
        Session session = byConnection.get(connectionId);
        return session == null ? null : session.view();
    }

    public void admit(Session session, int connectionId, Scene scene, long nowNs) {
        session.admit(connectionId, scene, nowNs);
        byConnection.put(connectionId, session);
    }

    /** Forgets the closed. */
    public void sweep() {
        all.removeIf(session -> {
            if (session.isClosed()) {
                byId.remove(session.id());
                byConnection.remove(session.connectionId());
                byAttempt.remove(session.sealed == null ? "" : session.sealed.attempt);
            }
            return session.isClosed();
        });
    }

    private byte[] onRequest(GatewayHandshake.Request request, InetSocketAddress from, long nowNs) {
        SealedLine line = byAttempt.get(request.attempt());
        if (line == null) {
            if (all.size() >= maxClients) {
                return request.refuse(DisconnectReason.FULL, Counter.HANDSHAKES_FULL);
            }
            int id = newId();
            line = new SealedLine(id, request, from, wire);
            add(new Session(id, request.player(), line, wire, nowNs));
            byAttempt.put(line.attempt, line);
        }
        return line.acceptance;
    }

    private int newId() {
        int id = 0;
        while (id == 0 || byId.containsKey(id)) {
            id = random.nextInt();
        }
        return id;
    }

    private void add(Session session) {
        all.add(session);
        byId.put(session.id(), session);
    }
}
