package io.throng.gateway.internal.session;

import static io.throng.base.internal.memory.Hot.Job.RECEIVING;
import static io.throng.base.internal.memory.Hot.Job.SENDING;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.ByteSink;
import io.throng.base.internal.bits.MalformedException;
import io.throng.base.internal.limits.Timeouts;
import io.throng.base.internal.memory.Hot;
import io.throng.base.internal.memory.Prefetch;
import io.throng.gateway.internal.counters.GatewayCounter;
import io.throng.gateway.internal.packing.Budget;
import io.throng.gateway.internal.plan.SendPlan;
import io.throng.gateway.internal.view.Scene;
import io.throng.gateway.internal.view.View;
import io.throng.model.DisconnectReason;
import io.throng.model.internal.admission.Ticket;
import io.throng.protocol.internal.events.Events;
import io.throng.protocol.internal.packet.Congestion;
import io.throng.protocol.internal.packet.PacketLink;
import io.throng.protocol.internal.packet.PacketWriter;
import io.throng.protocol.internal.packet.Packets;
import io.throng.protocol.internal.state.StateBunches;
import org.jspecify.annotations.Nullable;

/**
 * One client at this gateway. It is accepted by the handshake, confirmed by its first sealed datagram, and admitted by
 * the engine. Only a confirmed session is mentioned to the engine, so a replayed handshake achieves nothing.
 * One on a WebSocket is confirmed by its token.
 */
public final class Session implements PacketLink.Peer, ByteSink {
    /** Its line, if that is datagrams. */
    @Hot({RECEIVING, SENDING})
    final @Nullable SealedLine sealed;

    final Ticket ticket;

    /** Its place in the gateway's tables. */
    final int seat;

    private static final byte[] ONE_BYTE = {0};

    /** A bare acknowledgement on every tick can take more than a thin path's limit, and the debt would then never be paid. */
    private static final long ACK_DELAY_IN_DEBT_NS = 100_000_000;

    /** Why the session is to close once its client has had its last step. */
    private record Linger(DisconnectReason reason, String detail, long sinceNs) {}

    private final int id;

    private final Line line;
    private final Wire wire;

    @Hot
    private final PacketLink link;

    @Hot(RECEIVING)
    private Intake intake;

    private long nowNs;

    @Hot({RECEIVING, SENDING})
    private final Liveness liveness;

    /** It is sent nothing, and only holds its client's place until that resumes. */
    private boolean isSuspended;

    private @Nullable Linger linger;
    private boolean isConfirmed;
    private boolean hasEntered;
    private boolean isClosed;
    private boolean isDraining;
    private long drainFromNs;
    private int connectionId;

    @Hot(SENDING)
    private @Nullable Budget budget;

    /** Only while the path is narrow. */
    private @Nullable Pacer pacer;

    @Hot(SENDING)
    private @Nullable View view;

    Session(int id, int seat, Ticket ticket, Line line, Wire wire, long nowNs) {
        this.id = id;
        this.seat = seat;
        this.ticket = ticket;
        intake = new Intake(0, nowNs);
        liveness = new Liveness(line.silenceLimitNs(), wire.awakeNs);
        this.line = line;
        this.wire = wire;
        sealed = line instanceof SealedLine datagrams ? datagrams : null;
        wire.admission.onAccepted();
        link = new PacketLink(this, wire.outgoing, wire.counters, nowNs);
    }

    public int id() {
        return id;
    }

    /** 0 until it is admitted. */
    public int connectionId() {
        return connectionId;
    }

    /** Null until it is admitted, and after it is suspended or closed. */
    public @Nullable View view() {
        return view;
    }

    public boolean isClosed() {
        return isClosed;
    }

    /** Asks the engine to admit this client, if it is waiting for that. */
    public void requestAdmission() {
        if (hasEntered && !isClosed && connectionId == 0) {
            wire.uplink.connect(id, ticket);
        }
    }

    /** Gives the client its part of a step that {@link View#isConcerned concerns} it. A later step may be the one that packs it. */
    void onStep() {
        if (view != null) {
            link.applyAcks();
            view.onStep();
            if (view.isOverflowing() && liveness.isAway(sealed == null, wire.awakeNs)) {
                // Its client will find the gateway silent, and resume with a new roster in place of these events.
                wire.counters.add(GatewayCounter.SESSIONS_SUSPENDED);
                isSuspended = true;
                view = null;
            } else if (view.isOverflowing()) {
                wire.counters.add(GatewayCounter.SESSIONS_OVERFLOWED);
                close(DisconnectReason.OVERFLOW, "events piled up faster than this client took them");
            }
        }
    }

    /** Sends what is due, and ends the session if its client has gone quiet. */
    public void send(int tick, int pace, long nowNs) {
        if (linger != null && hasLingered(linger)) {
            close(linger.reason, linger.detail);
        }
        if (wire.isOrphaned && connectionId != 0) {
            // Its client may have moved, which only the engine can tell this gateway.
            liveness.excuse(wire.awakeNs);
        }
        Liveness.Failure failure = isClosed ? null : liveness.check(link.reliable(), wire.awakeNs);
        if (failure != null) {
            wire.counters.add(failure.counter());
            close(failure.reason(), failure.detail());
        }
        if (isClosed || !isConfirmed || isSuspended) {
            return;
        }
        releasePaced(nowNs);
        PacketWriter out = link.begin(tick, nowNs);
        out.setPace(pace);
        if (linger == null && (wire.isOrphaned || (isDraining && nowNs - drainFromNs >= 0))) {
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

    /** Makes the coming step the client's last, and closes once the client has it. */
    public void closeAfterStep(DisconnectReason reason, String detail) {
        if (view == null) {
            close(reason, detail);
        } else if (linger == null) {
            linger = new Linger(reason, detail, wire.awakeNs);
            view.finish();
        }
    }

    /** Its WebSocket has broken without a word. A client that holds a world is given time to resume. */
    public void onLineLost() {
        if (linger != null || (connectionId == 0 && !ticket.attempt().mustResume())) {
            onClose(DisconnectReason.CLOSED, "");
        }
        liveness.onLineLost(wire.awakeNs);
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
        int wireBytes = pacer == null ? line.send(packet, length) : pacer.send(packet, length);
        if (budget != null) {
            budget.spend(wireBytes);
        }
    }

    @Override
    public void onReliable(BitReader bunch) {
        if (isClosed) {
            return;
        }
        int kind = bunch.readInt(8);
        if (kind >= Events.FIRST_SKIPPED) {
            return;
        }
        if (kind != Events.MESSAGE || connectionId == 0) {
            throw new MalformedException("a client may send only messages, and only once it is admitted");
        }
        bunch.drainTo(this);
    }

    @Override
    public void onBulk(BitReader bunch) {
        if (connectionId == 0) {
            throw new MalformedException("a client may send chunks only once it is admitted");
        }
        if (!isClosed) {
            bunch.drainTo(this);
        }
    }

    @Override
    public boolean onUnreliable(int kind, int tick, BitReader bunch) {
        if (kind == StateBunches.ADDRESS && sealed != null) {
            if (sealed.onAnswer(bunch.readLong())) {
                wire.counters.add(GatewayCounter.ADDRESS_CHANGES);
                link.onNewPath(nowNs);
            }
            return true;
        }
        if (kind != StateBunches.WRITE) {
            throw new MalformedException("a client may not send a bunch of kind " + kind);
        }
        if (view == null || bunch.remainingBits() > Packets.MAX_BUNCH_BYTES * 8) {
            return false;
        }
        bunch.drainTo(this);
        return true;
    }

    /** Forwards a message to the engine. */
    @Override
    public void accept(byte[] message, int offset, int length) {
        if (intake.takeMessage(nowNs)) {
            wire.uplink.input(connectionId, message, offset, length);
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
            wire.uplink.disconnect(id);
        }
        if (isConfirmed) {
            line.close(reason, detail);
        }
        wire.admission.onClosed(this);
        isClosed = true;
        view = null;
    }

    void admit(int connection, Scene scene, long nowNs) {
        connectionId = connection;
        wire.admission.onAdmitted();
        intake = new Intake(scene.mirror().description().settings().budgetKbps(), nowNs);
        budget = new Budget(scene.mirror().description().settings(), nowNs);
        view = new View(scene, connection, link, budget, wire.counters);
    }

    private void releasePaced(long nowNs) {
        SendPlan plan = view == null ? SendPlan.NONE : view.plan();
        // A trickle is no measure of the path, and is lifted only by what gets through.
        boolean isPaced = plan.isPathNarrow() && plan.bytesPerSecond() != Congestion.TRICKLE;
        if (pacer == null && isPaced) {
            pacer = new Pacer(line::send, link::setSentTime, nowNs);
        }
        if (pacer != null) {
            pacer.release(plan.bytesPerSecond(), nowNs);
            pacer = isPaced || !pacer.isEmpty() ? pacer : null;
        }
    }

    /** A packet from a line that has no seal. There, one that is badly framed is no accident. */
    public void onStreamPacket(byte[] packet, long nowNs) {
        if (PacketLink.isWellFramed(packet, packet.length)) {
            if (intake.takeDatagram(packet.length, wire.counters, nowNs)) {
                onPacket(packet, packet.length, nowNs);
            }
            endIfFlooding();
        } else if (!isClosed) {
            wire.counters.add(GatewayCounter.SESSIONS_BROKE_PROTOCOL);
            close(DisconnectReason.PROTOCOL_ERROR, "a packet is badly framed");
        }
    }

    void onDatagram(byte[] datagram, int length, Endpoint from, long nowNs) {
        if (sealed == null || isClosed) {
            wire.counters.add(GatewayCounter.DATAGRAMS_WITHOUT_SESSION);
            return;
        }
        boolean isStranger = !sealed.isAt(from);
        if (isStranger && !sealed.takeStranger(nowNs)) {
            wire.counters.add(GatewayCounter.DATAGRAMS_OVER_RATE);
            return;
        }
        int packetLength =
                isStranger || intake.takeDatagram(length, wire.counters, nowNs) ? sealed.open(datagram, length) : -1;
        if (packetLength >= 0) {
            if (isStranger) {
                challenge(sealed, from, length, nowNs);
            }
            if (packetLength == 0) {
                liveness.onKeepAlive(wire.awakeNs);
            } else {
                onPacket(wire.incoming, packetLength, nowNs);
            }
        }
        endIfFlooding();
    }

    /** Reads what sending needs beyond the working sets. See {@link Prefetch}. */
    long prefetch() {
        return link.prefetch() + (view == null ? 0 : view.prefetch());
    }

    /** Whether a later attempt by its client may take its place. Over UDP a client also asks while its session is still good. */
    boolean mayBeReplaced() {
        return sealed == null || isSuspended || !isConfirmed || liveness.isAbandoned(wire.awakeNs);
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
        wire.admission.onConfirmed(this);
    }

    /** See {@link Admission}. */
    void enter() {
        hasEntered = true;
        requestAdmission();
    }

    private boolean hasLingered(Linger since) {
        link.applyAcks();
        boolean isDelivered = line.isLossless()
                ? link.reliable().unsentBytes() == 0
                : link.reliable().bufferedBytes() == 0;
        // Without an engine there will be no last step.
        return view == null
                || (isDelivered && (view.isFinished() || wire.isOrphaned))
                || wire.awakeNs - since.sinceNs > Timeouts.LINGER_NS;
    }

    /** The pacer is set aside, because a challenge that it held back would go to the old address. */
    private void challenge(SealedLine datagrams, Endpoint from, int length, long timeNs) {
        Pacer kept = pacer;
        pacer = null;
        datagrams.onStranger(from, length, link, timeNs);
        pacer = kept;
    }

    private void endIfFlooding() {
        if (intake.isFlooding() && !isClosed) {
            wire.counters.add(GatewayCounter.SESSIONS_FLOODED);
            close(
                    DisconnectReason.RATE_LIMITED,
                    "this client sent far more datagrams, bytes or messages a second than it may");
        }
    }

    private void onPacket(byte[] packet, int length, long timeNs) {
        nowNs = timeNs;
        if (isClosed) {
            return;
        }
        liveness.onPacket(wire.awakeNs);
        if (!isConfirmed) {
            confirm();
        }
        try {
            link.receive(packet, length, nowNs);
        } catch (MalformedException e) {
            wire.counters.add(GatewayCounter.SESSIONS_BROKE_PROTOCOL);
            close(DisconnectReason.PROTOCOL_ERROR, String.valueOf(e.getMessage()));
        }
    }
}
