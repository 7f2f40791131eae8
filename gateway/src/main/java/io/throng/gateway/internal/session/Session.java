package io.throng.gateway.internal.session;

import static io.throng.base.internal.memory.Hot.Job.RECEIVING;
import static io.throng.base.internal.memory.Hot.Job.SENDING;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.MalformedException;
import io.throng.base.internal.limits.Timeouts;
import io.throng.base.internal.memory.Hot;
import io.throng.base.internal.memory.Prefetch;
import io.throng.gateway.internal.counters.GatewayCounter;
import io.throng.gateway.internal.packing.Budget;
import io.throng.gateway.internal.plan.SendPlan;
import io.throng.gateway.internal.view.Scene;
import io.throng.gateway.internal.view.View;
import io.throng.link.internal.batch.Delivery;
import io.throng.model.DisconnectReason;
import io.throng.model.internal.admission.Introduction;
import io.throng.model.internal.admission.Ticket;
import io.throng.protocol.internal.packet.Congestion;
import io.throng.protocol.internal.packet.PacketLink;
import io.throng.protocol.internal.packet.PacketWriter;
import io.throng.protocol.internal.seal.Datagrams;
import io.throng.protocol.internal.state.StateBunches;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One client at this gateway. A session is accepted by the handshake, confirmed by its first sealed datagram, and admitted by the
 * engine. The engine hears only of confirmed sessions, so a replayed handshake achieves nothing. A session on a WebSocket is confirmed
 * by its token. {@link ReceivingSession} reads what the client sends.
 */
public abstract sealed class Session implements PacketLink.Peer permits ReceivingSession {
    /** The transport if it is UDP, and null for a WebSocket. */
    @Hot({RECEIVING, SENDING})
    final @Nullable DatagramTransport udp;

    final Ticket ticket;

    /** The session's index in its sender's tables. */
    final int seat;

    private static final byte[] ONE_BYTE = {0};

    /**
     * While the budget is in debt, bare acknowledgements wait this long. One on every tick could exceed a narrow path's limit, and the
     * debt would never be paid.
     */
    private static final long ACK_DELAY_IN_DEBT_NS = 100_000_000;

    /** Why the session will close once its client has its last events. */
    private record Linger(DisconnectReason reason, String detail, long sinceNs) {}

    private final int id;

    private final ClientTransport transport;
    final SessionContext context;

    @Hot
    final PacketLink link;

    @Hot({RECEIVING, SENDING})
    final Liveness liveness;

    /** A suspended session is sent nothing. It only keeps the connection alive until the client resumes. */
    private boolean isSuspended;

    /** An outdated session has the types of an earlier build of the game. Its client is asked to resume, and its input is dropped. */
    boolean isOutdated;

    private @Nullable Linger linger;
    /** The ticket with the client's introduction, from when that arrives until the session is admitted. */
    private @Nullable Ticket introduced;

    private boolean awaitsIntroduction;
    private long awaitedSinceNs;
    private boolean isConfirmed;
    private boolean hasEntered;
    private boolean isClosed;
    private boolean isDraining;
    private long drainFromNs;
    private int connectionId;

    @Hot(SENDING)
    private @Nullable Budget budget;

    /** Null unless the path is narrow. */
    private @Nullable Pacer pacer;

    @Hot(SENDING)
    private @Nullable View view;

    Session(int id, int seat, Ticket ticket, ClientTransport transport, SessionContext context, long nowNs) {
        this.id = id;
        this.seat = seat;
        this.ticket = ticket;
        awaitsIntroduction = (ticket.attempt().capabilities() & Datagrams.INTRODUCES) != 0;
        liveness = new Liveness(transport.silenceLimitNs(), context.awakeNs);
        this.transport = transport;
        this.context = context;
        udp = transport instanceof DatagramTransport datagrams ? datagrams : null;
        context.admission.onAccepted();
        link = new PacketLink(this, context.outgoing, context.counters, nowNs);
    }

    public int id() {
        return id;
    }

    /** The engine's id for the connection, or 0 until the session is admitted. */
    public int connectionId() {
        return connectionId;
    }

    /** Null until the session is admitted, and after it is suspended, outdated or closed. */
    public @Nullable View view() {
        return view;
    }

    /** See {@link View#explain}. Null unless the client is being sent the world. */
    public @Nullable Delivery explain(int slot) {
        boolean isSilent = liveness.isAway(udp == null, context.awakeNs) || liveness.isAbandoned(context.awakeNs);
        return view == null || view.isFinished() ? null : view.explain(slot, isSilent);
    }

    public boolean isClosed() {
        return isClosed;
    }

    /** Has the session's sender run a task soon, and give it the time. Any thread. The caller must bound what it posts. */
    public void post(LongConsumer task) {
        context.tasks.add(task);
    }

    /** Asks the engine to admit this client, if it is waiting for that. */
    public void requestAdmission() {
        if (hasEntered && !isClosed && connectionId == 0) {
            context.uplink.connect(id, introduced == null ? ticket : introduced);
        }
    }

    /** Writes the events of a tick that {@link View#isConcerned concerns} this client. They may be sent in a later tick's pass. */
    void onTickEvents() {
        if (view != null) {
            link.applyAcks();
            view.onTickEvents();
            if (view.isOverflowing() && liveness.isAway(udp == null, context.awakeNs)) {
                // The client will find the gateway silent, and resume with a new roster in place of these events.
                context.counters.add(GatewayCounter.SESSIONS_SUSPENDED);
                isSuspended = true;
                view = null;
            } else if (view.isOverflowing()) {
                context.counters.add(GatewayCounter.SESSIONS_OVERFLOWED);
                close(DisconnectReason.OVERFLOW, "events piled up faster than this client took them");
            }
        }
    }

    /** Sends what is due, and ends the session if its client has gone quiet. */
    public void send(int tick, int pace, long nowNs) {
        if (linger != null && hasLingered(linger)) {
            close(linger.reason, linger.detail);
        }
        if (context.lacksEngine && connectionId != 0) {
            // The client may have moved to another gateway, which only the engine could report.
            liveness.restartTimeouts(context.awakeNs);
        }
        Liveness.Failure failure = isClosed ? null : liveness.check(link.reliable(), context.awakeNs);
        if (failure != null) {
            context.counters.add(failure.counter());
            close(failure.reason(), failure.detail());
        }
        if (awaitsIntroduction && isConfirmed) {
            checkIntroductionIsComing();
        }
        if (isClosed || !isConfirmed || isSuspended) {
            return;
        }
        releasePaced(nowNs);
        PacketWriter out = link.begin(tick, nowNs);
        out.setPace(pace);
        if (isOutdated
                || (linger == null
                        && (context.lacksEngine
                                || (isDraining && nowNs - drainFromNs >= 0 && isNoticeAffordable(nowNs))))) {
            out.writeUnreliable(StateBunches.MOVE, ONE_BYTE, 1, PacketWriter.NO_RECEIPT);
        }
        if (view != null) {
            view.pack(out, nowNs);
        }
        if (link.owesPacket(budget != null && budget.isInDebt() ? ACK_DELAY_IN_DEBT_NS : 0, nowNs)) {
            out.open();
        }
        out.flush();
    }

    /** The world's types have changed. A client learns the new ones from the welcome of a new session, here or at another gateway. */
    public void outdate() {
        isOutdated = connectionId != 0 && !isClosed;
        if (isOutdated) {
            context.admission.outdatedTokens.add(ticket.tokenId());
        }
        view = null;
        budget = null;
    }

    /** Makes the next tick's events the client's last, and closes the session once the client has them. */
    public void closeAfterTick(DisconnectReason reason, String detail) {
        if (view == null && !isOutdated) {
            close(reason, detail);
        } else if (linger == null) {
            linger = new Linger(reason, detail, context.awakeNs);
            if (view != null) {
                view.finish();
            }
        }
    }

    /** Call it when the WebSocket breaks without a close frame. A client that holds a world is given time to resume. */
    public void onTransportLost() {
        if (linger != null || (connectionId == 0 && !ticket.attempt().mustResume())) {
            onClose(DisconnectReason.CLOSED, "");
        }
        liveness.onTransportLost(context.awakeNs);
    }

    public void close(DisconnectReason reason, String detail) {
        if (!isClosed && isConfirmed) {
            pacer = null;
            link.close(reason, detail);
        }
        onClose(reason, detail);
    }

    @Override
    public void transmit(byte[] packet, int length) {
        int wireBytes = pacer == null ? transport.send(packet, length) : pacer.send(packet, length);
        if (budget != null) {
            budget.spend(wireBytes);
        }
    }

    @Override
    public void onDelivered(long receipt) {
        if (view != null) {
            view.onDelivered(receipt);
        }
    }

    @Override
    public void onLost(long receipt) {
        if (view != null) {
            view.onLost(receipt);
        }
    }

    @Override
    public void onClose(DisconnectReason reason, String detail) {
        if (isClosed) {
            return;
        }
        if (hasEntered) {
            context.uplink.disconnect(id);
        }
        if (isConfirmed) {
            transport.close(reason, detail);
        }
        if (isOutdated) {
            context.admission.outdatedTokens.remove(ticket.tokenId());
        }
        context.admission.onClosed(this);
        isClosed = true;
        view = null;
    }

    void admit(int connection, Scene scene, long nowNs) {
        connectionId = connection;
        introduced = null;
        context.admission.onAdmitted();
        budget = new Budget(scene.mirror().description().settings(), nowNs);
        view = new View(scene, connection, link, budget, context.counters);
    }

    /** While the budget is in debt, the notice goes only with a packet that is owed anyway. See {@link #ACK_DELAY_IN_DEBT_NS}. */
    private boolean isNoticeAffordable(long nowNs) {
        return budget == null || !budget.isInDebt() || link.owesPacket(ACK_DELAY_IN_DEBT_NS, nowNs);
    }

    private void releasePaced(long nowNs) {
        SendPlan plan = view == null ? SendPlan.NONE : view.plan();
        // A trickle is not paced: that rate does not measure the path, and is lifted only when packets get through.
        boolean isPaced = plan.isPathNarrow() && plan.bytesPerSecond() != Congestion.TRICKLE;
        if (pacer == null && isPaced) {
            pacer = new Pacer(transport::send, link::setSentTime, nowNs);
        }
        if (pacer != null) {
            pacer.release(plan.bytesPerSecond(), nowNs);
            pacer = isPaced || !pacer.isEmpty() ? pacer : null;
        }
    }

    /** Handles a packet from a WebSocket. TCP does not corrupt packets, so a badly framed one ends the session. */
    public abstract void onStreamPacket(byte[] packet, long nowNs);

    abstract void onDatagram(byte[] datagram, int length, Endpoint from, long nowNs);

    /** Reads what sending needs beyond the working sets. See {@link Prefetch}. */
    long prefetch() {
        return link.prefetch() + (view == null ? 0 : view.prefetch());
    }

    /**
     * Whether a later attempt by the same client may replace this session. A UDP client also makes attempts while its session is still
     * good.
     */
    boolean mayBeReplaced() {
        return udp == null || isSuspended || isOutdated || !isConfirmed || liveness.isAbandoned(context.awakeNs);
    }

    boolean isConfirmed() {
        return isConfirmed;
    }

    void drainFrom(long timeNs) {
        isDraining = true;
        drainFromNs = timeNs;
    }

    void confirm() {
        isConfirmed = true;
        awaitedSinceNs = context.awakeNs;
        if (!awaitsIntroduction) {
            context.admission.onReady(this);
        }
    }

    /** Whether the client has done its part of the handshake, so that the engine can be asked about it. */
    boolean isReady() {
        return isConfirmed && !awaitsIntroduction;
    }

    void onIntroduction(BitReader bunch) {
        if (!awaitsIntroduction) {
            throw new MalformedException("a client may send only the one introduction that it promised");
        }
        introduced = ticket.withIntroduction(bunch.readBytes(BitReader.below(
                bunch.remainingBits() / Byte.SIZE, Introduction.MAX_BYTES + 1, "an introduction's size")));
        awaitsIntroduction = false;
        context.admission.onReady(this);
    }

    private void checkIntroductionIsComing() {
        if (liveness.isAway(false, context.awakeNs)) {
            awaitedSinceNs = context.awakeNs;
        } else if (!isClosed && context.awakeNs - awaitedSinceNs > Timeouts.SERVER_NS) {
            context.counters.add(GatewayCounter.SESSIONS_TIMED_OUT);
            close(DisconnectReason.TIMED_OUT, "this client promised an introduction, and did not send it");
        }
    }

    /** See {@link Admission}. */
    void enter() {
        hasEntered = true;
        requestAdmission();
    }

    private boolean hasLingered(Linger since) {
        link.applyAcks();
        boolean isDelivered = transport.isLossless()
                ? link.reliable().unsentBytes() == 0
                : link.reliable().bufferedBytes() == 0;
        // Without an engine there will be no last tick to wait for. An outdated client gets its last calls by resuming.
        return (view == null ? !isOutdated : isDelivered && (view.isFinished() || context.lacksEngine))
                || context.awakeNs - since.sinceNs > Timeouts.LINGER_NS;
    }

    /** Bypasses the pacer, because a challenge that the pacer held back would later go to the old address. */
    void challenge(DatagramTransport datagrams, Endpoint from, int length, long timeNs) {
        Pacer kept = pacer;
        pacer = null;
        datagrams.onOtherAddress(from, length, link, timeNs);
        pacer = kept;
    }
}
