package io.throng.gateway.internal.session;

import io.throng.base.internal.counters.Counter;
import io.throng.base.internal.counters.Counters;
import io.throng.base.internal.limits.AwakeClock;
import io.throng.base.internal.limits.TokenBucket;
import io.throng.base.internal.memory.Hot;
import io.throng.gateway.internal.counters.GatewayCounter;
import io.throng.gateway.internal.uplink.Uplink;
import io.throng.gateway.internal.view.Scene;
import io.throng.gateway.internal.view.View;
import io.throng.link.internal.jvm.WorkingSets;
import io.throng.model.DisconnectReason;
import io.throng.model.internal.admission.Ticket;
import io.throng.model.internal.messages.Reasons;
import io.throng.protocol.internal.seal.AesGcm;
import io.throng.protocol.internal.seal.Datagrams;
import io.throng.protocol.internal.seal.GatewayHandshake;
import io.throng.protocol.internal.seal.Seal;
import io.throng.protocol.internal.seal.TokenKey;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;

/** A gateway's clients, found by id rather than by address. It routes each datagram to a session or the handshake. */
public final class Sessions {
    /** The limit on hellos, and separately on connects. It keeps a flood to about a tenth of the thread's time. */
    private static final int HANDSHAKES_PER_SECOND = 4000;

    private static final long BETWEEN_MOVES_NS = 2_000_000;

    private final SessionContext context;
    private final TokenBucket hellos;
    private final TokenBucket connects;
    private final GatewayHandshake handshake;
    private final List<Session> all = new ArrayList<>();
    private final IntArrayList seatsInOrder = new IntArrayList();
    private final SessionTable table = new SessionTable();
    private final SessionBatch batch = new SessionBatch(all, seatsInOrder);
    private final Predicate<Session> forgetter = this::forgetIfClosed;
    private final WorkingSets receiving = new WorkingSets(Hot.Job.RECEIVING);
    private boolean isDraining;

    public Sessions(
            Supplier<TokenKey> key,
            int maxClients,
            RandomGenerator random,
            DatagramSink sink,
            AesGcm cipher,
            Uplink uplink,
            Counters counters,
            long nowNs) {
        hellos = new TokenBucket(HANDSHAKES_PER_SECOND, HANDSHAKES_PER_SECOND / 4.0, nowNs);
        connects = new TokenBucket(HANDSHAKES_PER_SECOND, HANDSHAKES_PER_SECOND / 4.0, nowNs);
        context = new SessionContext(sink, cipher, uplink, counters, random, new Admission(maxClients, counters));
        handshake = new GatewayHandshake(key, random, counters);
    }

    public void onDatagram(byte[] datagram, int length, Endpoint from, long nowNs, long epochSecond) {
        if (length > 0 && datagram[0] == Datagrams.SEALED) {
            Session session = table.withId(Seal.sessionId(datagram, length));
            if (session == null) {
                context.counters.add(GatewayCounter.DATAGRAMS_WITHOUT_SESSION);
            } else {
                session.onDatagram(datagram, length, from, nowNs);
            }
            return;
        }
        if (length > 0
                && (datagram[0] == Datagrams.HELLO || datagram[0] == Datagrams.CONNECT)
                && !(datagram[0] == Datagrams.HELLO ? hellos : connects).take(1, nowNs)) {
            context.counters.add(GatewayCounter.HANDSHAKES_OVER_RATE);
            return;
        }
        byte[] answer =
                handshake.handle(datagram, length, from.address(), epochSecond, new GatewayHandshake.Acceptor() {
                    @Override
                    public byte[] onRequest(GatewayHandshake.Request request) {
                        return Sessions.this.onRequest(request, from, nowNs);
                    }

                    @Override
                    public int load() {
                        if (context.lacksEngine || (isDraining && context.outdatedTokens.isEmpty())) {
                            return Datagrams.UNAVAILABLE;
                        }
                        return isDraining
                                ? Datagrams.UNAVAILABLE - 1
                                : context.admission.fullness(Datagrams.UNAVAILABLE - 1);
                    }
                });
        if (answer != null) {
            context.send(answer, answer.length, from);
        }
    }

    /** See {@link DatagramReceiver#expect}. */
    public void expect(int[] sessionIds, int count) {
        for (int i = 0; i < count; i++) {
            receiving.add(table.likelySeatOf(sessionIds[i]));
        }
        receiving.read();
    }

    /** Handles a token that came over a WebSocket. Returns the new session, or closes the transport and returns null. */
    public @Nullable Session onStream(ClientTransport transport, String token, long nowNs, long epochSecond) {
        Ticket ticket = handshake.check(token, epochSecond, reason -> refuse(transport, reason));
        if (ticket == null) {
            return null;
        }
        if (isDraining && !isOutdated(ticket)) {
            context.counters.add(GatewayCounter.HANDSHAKES_WHILE_DRAINING);
            transport.close(DisconnectReason.SERVER_GONE, "this gateway is draining");
            return null;
        }
        if (context.lacksEngine) {
            transport.close(DisconnectReason.SERVER_GONE, "this gateway has no engine");
            return null;
        }
        // The engine ends the earlier session as it moves the connection to this one.
        Session holder = holderOf(ticket);
        if (holder != null && !isReplacedBy(holder, ticket)) {
            context.counters.add(GatewayCounter.HANDSHAKES_TOKEN_IN_USE);
            refuse(transport, DisconnectReason.TOKEN_IN_USE);
            return null;
        }
        Counter whyFull = holder != null
                ? null
                : context.admission.whyFull(ticket.attempt().mustResume());
        if (whyFull != null) {
            context.counters.add(whyFull);
            refuse(transport, DisconnectReason.FULL);
            return null;
        }
        var session =
                new ReceivingSession(table.newId(context.random), table.takeSeat(), ticket, transport, context, nowNs);
        add(session, nowNs);
        transport.accept(ticket.attempt().capabilities());
        session.confirm();
        return session;
    }

    /** Turns newcomers away, and asks the clients to move: 500 a second, so that the other gateways are not rushed. */
    public void drain(long nowNs) {
        if (!isDraining) {
            isDraining = true;
            for (int i = 0; i < all.size(); i++) {
                all.get(i).drainFrom(nowNs + i * BETWEEN_MOVES_NS);
            }
        }
    }

    public Admission admission() {
        return context.admission;
    }

    public boolean isDraining() {
        return isDraining;
    }

    /** While the gateway has no engine, every client is asked to move at once. */
    public void setHasEngine(boolean hasEngine) {
        context.lacksEngine = !hasEngine;
    }

    /** Sets the time on which silences are measured. See {@link AwakeClock}. */
    public void setAwakeTime(long awakeNs) {
        context.awakeNs = awakeNs;
    }

    /** Sends the datagrams that have gathered. */
    public void flush() {
        context.flush();
    }

    /**
     * The sessions, in an order that seldom changes, so that each client is served at a steady point in the pass. Closed sessions stay
     * listed until {@link #sweep}.
     */
    public List<Session> all() {
        return all;
    }

    /** Serves runs of {@link #all}. */
    public SessionBatch batch() {
        return batch;
    }

    public @Nullable Session find(int sessionId) {
        return ifOpen(table.withId(sessionId));
    }

    public @Nullable View viewOf(int connectionId) {
        Session session = table.withConnection(connectionId);
        return session == null ? null : session.view();
    }

    public void forEachView(Consumer<View> action) {
        all.stream().map(Session::view).filter(Objects::nonNull).forEach(action);
    }

    public void admit(Session session, int connectionId, Scene scene, long nowNs) {
        session.admit(connectionId, scene, nowNs);
        table.onAdmitted(session);
        receiving.put(session.seat, session);
        batch.onAdmitted(session);
    }

    /** Removes the closed sessions. */
    public void sweep() {
        if (all.removeIf(forgetter)) {
            listSeats();
        }
    }

    /** Puts the clients in the order of their seats, which is their order in memory. Call it between passes. */
    public void sortBySeat() {
        all.sort(Comparator.comparingInt(session -> session.seat));
        listSeats();
    }

    private void listSeats() {
        seatsInOrder.clear();
        all.forEach(session -> seatsInOrder.addInt(session.seat));
    }

    private boolean forgetIfClosed(Session session) {
        if (session.isClosed()) {
            table.remove(session);
            receiving.remove(session.seat);
            batch.remove(session);
        }
        return session.isClosed();
    }

    private byte[] onRequest(GatewayHandshake.Request request, Endpoint from, long nowNs) {
        Ticket ticket = request.ticket();
        Session holder = holderOf(ticket);
        if (holder != null && holder.udp != null && holder.udp.fingerprint.equals(request.fingerprint())) {
            return holder.udp.acceptance;
        }
        boolean isSameClient = holder != null && ticket.attempt().follows(holder.ticket.attempt());
        if (holder != null && isSameClient && !holder.isConfirmed()) {
            holder.close(DisconnectReason.CLOSED, "");
        } else if (holder != null && !isReplacedBy(holder, ticket)) {
            // After a short silence, a client tries to resume at its own gateway too. Its session here is still good.
            return request.refuse(
                    DisconnectReason.TOKEN_IN_USE,
                    isSameClient ? GatewayCounter.RESUMES_NOT_NEEDED : GatewayCounter.HANDSHAKES_TOKEN_IN_USE);
        }
        if (isDraining && !isOutdated(ticket)) {
            return request.refuse(DisconnectReason.SERVER_GONE, GatewayCounter.HANDSHAKES_WHILE_DRAINING);
        }
        Counter whyFull = isOutdated(ticket)
                ? null
                : context.admission.whyFull(ticket.attempt().mustResume());
        if (whyFull != null) {
            return request.refuse(DisconnectReason.FULL, whyFull);
        }
        if (context.admission.hasTooManyPending()) {
            return request.refuse(DisconnectReason.FULL, GatewayCounter.HANDSHAKES_TOO_MANY_PENDING);
        }
        int id = table.newId(context.random);
        var transport = new DatagramTransport(id, request, from, context);
        add(new ReceivingSession(id, table.takeSeat(), ticket, transport, context, nowNs), nowNs);
        return transport.acceptance;
    }

    private static boolean isReplacedBy(Session holder, Ticket ticket) {
        return holder.mayBeReplaced() && ticket.attempt().follows(holder.ticket.attempt());
    }

    private static void refuse(ClientTransport transport, DisconnectReason reason) {
        transport.close(reason, Reasons.ofRefusal(reason));
    }

    private @Nullable Session holderOf(Ticket ticket) {
        return ifOpen(table.withToken(ticket.tokenId()));
    }

    private static @Nullable Session ifOpen(@Nullable Session session) {
        return session == null || session.isClosed() ? null : session;
    }

    private boolean isOutdated(Ticket ticket) {
        return context.outdatedTokens.contains(ticket.tokenId());
    }

    private void add(Session session, long nowNs) {
        if (isDraining) {
            session.drainFrom(nowNs);
        }
        all.add(session);
        seatsInOrder.addInt(session.seat);
        table.add(session);
        receiving.put(session.seat, session);
    }
}
