package io.throng.client.internal.link;

import static io.throng.model.internal.memory.Hot.Job.RECEIVING;
import static io.throng.model.internal.memory.Hot.Job.SENDING;
import static java.util.Objects.requireNonNull;

import io.throng.client.Disconnect;
import io.throng.model.DisconnectReason;
import io.throng.model.Level;
import io.throng.model.Payload;
import io.throng.model.internal.bits.BitReader;
import io.throng.model.internal.bits.ByteSink;
import io.throng.model.internal.bits.MalformedException;
import io.throng.model.internal.counters.Counters;
import io.throng.model.internal.limits.AwakeClock;
import io.throng.model.internal.limits.Timeouts;
import io.throng.model.internal.memory.Hot;
import io.throng.model.internal.messages.Exchange;
import io.throng.model.internal.messages.Messages;
import io.throng.model.internal.transfer.TransferEnd;
import io.throng.model.internal.types.WorldDescription;
import io.throng.protocol.internal.events.Events;
import io.throng.protocol.internal.packet.PacketLink;
import io.throng.protocol.internal.packet.PacketWriter;
import io.throng.protocol.internal.packet.Packets;
import io.throng.protocol.internal.seal.Datagrams;
import io.throng.protocol.internal.seal.Dialer;
import io.throng.protocol.internal.state.StateBunches;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A client's connection from handshake to close: sealing, packets, calls and writes. It leaves the actors to its
 * listener, so a listener that ignores them loads a gateway exactly as a real client does. One thread.
 */
public final class ClientLink implements PacketLink.Peer {

    /** The engine takes a longer gap in a client's input for an outage, and must not take an idle client for one. */
    private static final long HEARTBEAT_NS = 400_000_000;

    @Hot
    private final Envelopes envelopes;

    private final LinkListener listener;

    private final Counters counters;
    private final Buffers buffers;

    @Hot(SENDING)
    private final Outbox outbox;

    private final Exchange exchange;

    @Hot(SENDING)
    private final EngineMessages messages;

    @Hot(SENDING)
    private final Writes writes;

    @Hot(SENDING)
    private final ReliablePace pace;

    @Hot(SENDING)
    private final SendPace sendPace;

    @Hot
    private final ServerClock clock = new ServerClock();

    @Hot
    private final AwakeClock awake;

    // These start again with each gateway.
    @Hot
    private PacketLink packets;

    @Hot({RECEIVING, SENDING})
    private StepReader steps;

    private EarlyCalls early;
    private boolean hasRoster;

    // On the awake clock.
    private long acceptedNs;
    private long heardNs;

    private long lastInputNs;

    private @Nullable WorldDescription world;
    private long nowNs;
    private int newestTick;
    private long newestTickNs;
    private int moves;
    private int resyncs;
    private @Nullable Uploads uploads;
    private @Nullable TransferEnd transfers;

    private @Nullable Disconnect disconnect;
    private ByteSink observer = (packet, offset, length) -> {};
    private boolean isConfirmed;
    private int connectionId;

    /** Scratch space, which links on one thread may share. */
    public static final class Buffers {
        final byte[] incoming = new byte[Datagrams.MAX_BYTES];
        final byte[] outgoing = new byte[Packets.MAX_BYTES];
        final byte[] datagram = new byte[Datagrams.MAX_BYTES];
    }

    public ClientLink(
            Dialer dialer, LinkListener listener, Dialer.Sink sink, Buffers buffers, Counters counters, long nowNs) {
        envelopes = new Envelopes(dialer, sink, buffers, counters, nowNs);
        this.listener = listener;
        awake = new AwakeClock(nowNs);
        lastInputNs = nowNs;

        this.buffers = buffers;
        this.counters = counters;
        packets = new PacketLink(this, buffers.outgoing, counters, nowNs);
        outbox = new Outbox(this::newestTick, counters);
        exchange = outbox.exchange;
        early = new EarlyCalls(listener, counters);
        messages = new EngineMessages(this, listener, exchange, counters, nowNs);
        steps = new StepReader(this, listener, early);
        writes = new Writes(nowNs);
        pace = new ReliablePace(nowNs);
        sendPace = new SendPace(nowNs);
    }

    public Writes writes() {
        return writes;
    }

    public Outbox outbox() {
        return outbox;
    }

    /** Only once the welcome has arrived. */
    public TransferEnd transfers() {
        if (transfers == null) {
            if (world == null) {
                throw new MalformedException("a transfer came before the welcome");
            }
            uploads = new Uploads(packets, world);
            transfers = new TransferEnd(
                    listener.guard(),
                    counters,
                    outbox::control,
                    uploads,
                    world.transfers().chunkBytes(),
                    Payload.MAX_BYTES);
        }
        return transfers;
    }

    public PacketLink packets() {
        return packets;
    }

    public PacketLink.Totals totals() {
        return packets.totals();
    }

    public ServerClock clock() {
        return clock;
    }

    /** Moves the clock and the transfers on, or fails those if the link has closed. */
    public void advance(long nowNs) {
        clock.advance(packets.leastRoundTrip().ns() / 2, nowNs);
        if (transfers != null && !isOpen()) {
            transfers.close();
        } else if (transfers != null && transfers.isBusy()) {
            transfers.advance(newestTickNs);
        }
    }

    /** 0 until the client has joined. */
    public int connectionId() {
        return connectionId;
    }

    /** Shows each packet from the gateway to {@code next} as it is unsealed. */
    public void observePackets(ByteSink next) {
        observer = next;
    }

    public boolean isOpen() {
        return disconnect == null;
    }

    /** Whether the client has been sent every actor. */
    public boolean isJoined() {
        return connectionId != 0;
    }

    public @Nullable Disconnect disconnect() {
        return disconnect;
    }

    /** It counts the packet that is being read, since a game's callbacks run meanwhile. */
    public int newestTick() {
        return Math.max(newestTick, packets.newestTick());
    }

    /** When it first heard of its newest tick. */
    public long newestTickNs() {
        return newestTickNs;
    }

    /** Which of the token's gateways it has, or -1. */
    public int gateway() {
        return envelopes.gateway();
    }

    /** How many times it has changed gateways. */
    public int moves() {
        return moves;
    }

    /** How many times a gateway may have lost what the client sent. */
    public int resyncs() {
        return resyncs;
    }

    /** Whether it has joined, and is now looking for another gateway or has yet to get every actor from it. */
    public boolean isReconnecting() {
        return isOpen() && isJoined() && (envelopes.isDialling() || !hasRoster);
    }

    /** The game time of that tick. Only once the welcome has arrived. */
    public double newestTime() {
        return (double) newestTick / requireNonNull(world).settings().tickHz();
    }

    /** Whether so many packets have come since the last flush that the oldest will soon be past acknowledging. */
    public boolean isBehindOnAcks() {
        return packets.isBehindOnAcks();
    }

    public void onDatagram(byte[] datagram, int length, long nowNs) {
        if (!isOpen()) {
            return;
        }
        if (length > 0 && datagram[0] == Datagrams.SEALED) {
            int packetLength = envelopes.open(datagram, length);
            if (packetLength >= 0) {
                onPacket(buffers.incoming, packetLength, nowNs);
            }
            return;
        }
        boolean hadGateway = envelopes.isAccepted();
        if (!envelopes.onHandshake(datagram, length, nowNs)) {
            disconnect = envelopes.refusal(false);
        } else if (hadGateway) {
            startAgain(nowNs);
        } else {
            onHeard(nowNs);
        }
    }

    /** Restarts the time-out. */
    public void onHeard(long nowNs) {
        heardNs = awake.advanceTo(nowNs);
    }

    /** Any thread: tells the gateway that the client is alive, although its game is too busy to poll. */
    public void sendKeepAlive() {
        envelopes.sendKeepAlive();
    }

    /** A packet that has been unsealed, or that came without a seal. */
    public void onPacket(byte[] packet, int length, long timeNs) {
        nowNs = timeNs;
        isConfirmed = true;
        onHeard(nowNs);
        observer.accept(packet, 0, length);

        try {
            packets.receive(packet, length, nowNs);
        } catch (MalformedException e) {
            close(DisconnectReason.PROTOCOL_ERROR, String.valueOf(e.getMessage()));
        }
        if (packets.newestTick() > newestTick) {
            newestTick = packets.newestTick();
            newestTickNs = nowNs;
            if (steps.tickHz() != 0) {
                clock.onPacket(newestTick * 1_000_000_000L / steps.tickHz(), nowNs);
            }
        }
    }

    /** Sends whatever is due. Call it at least once a tick. */
    public void flush(long nowNs) {
        long silentNs = awake.advanceTo(nowNs) - heardNs;
        // A new gateway that speaks but never welcomes the client does not hold off the time-out.
        long unservedNs = moves > 0 && world != null && steps.world() == null ? awake.awakeNs() - acceptedNs : silentNs;
        if (isOpen() && unservedNs > (world == null ? Timeouts.CLIENT_NS : Timeouts.SERVER_NS)) {
            disconnect = envelopes.refusal(true);
            close(
                    isConfirmed ? DisconnectReason.TIMED_OUT : DisconnectReason.NO_ANSWER,
                    isConfirmed
                            ? "the gateway has gone silent"
                            : "no gateway answered; check that one runs at the token's address");
        }
        if (!isOpen()) {
            return;
        }
        envelopes.dial(
                silentNs - SendPace.excusedSilenceNs(packets.newestPace(), steps.tickNs()), world != null, nowNs);
        if (envelopes.isAccepted()
                && (!hasRoster || packets.isBehindOnAcks() || sendPace.allows(packets.newestPace(), nowNs))) {
            send(nowNs);
        }
    }

    /** Until then a {@link #flush} would only wait for the gateway's pace, unless more packets come. */
    public long nextSendNs(long nowNs) {
        return hasRoster ? sendPace.nextNs(packets.newestPace(), nowNs) : nowNs;
    }

    /** Sends what is waiting, whatever the gateway's pace, and then closes. */
    public void leave(long nowNs) {
        if (isOpen() && envelopes.isAccepted()) {
            send(nowNs);
        }
        close(DisconnectReason.CLOSED, "");
    }

    private void send(long nowNs) {
        long tickNs = steps.tickNs();
        PacketWriter out = packets.begin(newestTick(), nowNs);
        envelopes.answerChallenge(out);
        // The gateway takes nothing for the engine from a client that it has yet to welcome.
        if (steps.world() != null) {
            writes.flush(out, tickNs, nowNs);
            outbox.flush(out, packets.reliable());
        }
        // Acknowledgements wait a little over a tick, in the hope of a write to ride with.
        if (out.openBytes() > 0
                || pace.isReady(packets, nowNs)
                || packets.owesPacket(hasRoster ? tickNs * 5 / 4 : 0, nowNs)) {
            if (steps.world() != null) {
                acknowledge(out.openBytes() > 0, nowNs);
            }
            out.open();
            pace.write(out, packets, nowNs);
            sendPace.onSent(packets.newestPace(), tickNs, nowNs);
        }
        if (uploads != null && steps.world() != null) {
            uploads.write(out, nowNs);
        }
        out.flush();
    }

    /** Adds what the engine is owed to a packet that is going anyway. */
    private void acknowledge(boolean hasInput, long nowNs) {
        // Only a packet with something in it times the round trip, and the clock needs that.
        if (((!hasInput && nowNs - lastInputNs >= HEARTBEAT_NS)
                        || packets.leastRoundTrip().wantsSample(nowNs))
                && packets.reliable().bufferedBytes() == 0) {
            exchange.repeatAck();
        }
        boolean hasAck = addMessage(exchange.pollAck());
        addMessage(messages.pollMulticastAck(nowNs));
        lastInputNs = hasInput || hasAck ? nowNs : lastInputNs;
    }

    private boolean addMessage(byte @Nullable [] message) {
        if (message != null) {
            packets.reliable().addKind(Events.MESSAGE, message, 0, message.length);
        }
        return message != null;
    }

    public void close(DisconnectReason reason, String detail) {
        if (isOpen() && envelopes.isAccepted()) {
            packets.close(reason, detail);
        }
        onClose(reason, detail);
    }

    @Override
    public void transmit(byte[] packet, int length) {
        envelopes.send(packet, length);
    }

    @Override
    public boolean isClient() {
        return true;
    }

    @Override
    public void onReliable(BitReader bunch) {
        if (isOpen()) {
            steps.onBunch(bunch);
        }
    }

    @Override
    public void onBulk(BitReader bunch) {
        int kind = bunch.readInt(8);
        if (!isOpen() || kind >= Messages.FIRST_SKIPPED_UNNUMBERED) {
            return;
        }
        if (kind == Messages.CHUNK) {
            transfers().onChunk(bunch);
        } else if (kind == Events.CODEBOOK && steps.world() != null) {
            listener.onCodebook(packets.newestTick(), bunch);
        } else if (kind == Events.KEYFRAME && steps.world() != null) {
            int tick = bunch.readVarint(Integer.MAX_VALUE, "a tick");
            if (!listener.onState(
                    Level.BACKGROUND, tick, new BitReader().wrap(bunch.readBytes(bunch.remainingBits() / 8)))) {
                throw new MalformedException("the bulk stream has a page that cannot be used");
            }
        } else {
            throw new MalformedException("the bulk stream has a bunch of kind " + kind + ", which it cannot have now");
        }
    }

    @Override
    public int maxBunchBytes() {
        return Packets.MAX_EVENT_BYTES;
    }

    @Override
    public boolean onUnreliable(int kind, int tick, BitReader bunch) {
        if (kind == StateBunches.CALL && isOpen()) {
            early.onBunch(bunch);
            return true;
        }
        if (kind == StateBunches.ADDRESS) {
            envelopes.onChallenge(bunch);
            return true;
        }
        if (kind == StateBunches.MOVE) {
            envelopes.onAskedToMove(nowNs);
            return true;
        }
        Level level = StateBunches.level(kind);
        if (level == null && isOpen()) {
            throw new MalformedException("a gateway may not send a bunch of kind " + kind);
        }
        return isOpen() && level != null && steps.world() != null && listener.onState(level, tick, bunch);
    }

    @Override
    public void onDelivered(long receipt) {
        writes.onDelivered(receipt);
    }

    @Override
    public void onClose(DisconnectReason reason, String detail) {
        if (isOpen() && reason == DisconnectReason.FULL && world == null && envelopes.onRefusedAfterWaiting()) {
            forgetGateway(nowNs);
        } else if (isOpen()) {
            disconnect = new Disconnect(reason, detail);
        }
    }

    void onWelcome(WorldDescription described) {
        if (world == null) {
            world = described;
            listener.onWelcome(described);
        } else if (Arrays.equals(world.encode(), described.encode())) {
            listener.onNewGateway();
        } else {
            throw new MalformedException("the new gateway describes another world");
        }
    }

    void onMessage(BitReader message) {
        messages.onMessage(message, early);
    }

    void onJoined(int id) {
        connectionId = id;
        hasRoster = true;
        listener.onRosterEnd();
    }

    void onResync() {
        resyncs++;
        messages.onResync();
        exchange.replay();
        writes.markAllWritten();
    }

    /** Another gateway has accepted the client. The old one may have lost anything that the engine has not acknowledged. */
    private void startAgain(long timeNs) {
        acceptedNs = moves == 0 || steps.world() != null ? awake.advanceTo(timeNs) : acceptedNs;
        moves++;
        forgetGateway(timeNs);
        onResync();
    }

    private void forgetGateway(long timeNs) {
        onHeard(timeNs);
        hasRoster = false;
        packets = new PacketLink(this, buffers.outgoing, counters, timeNs);
        early = new EarlyCalls(listener, counters);
        steps = new StepReader(this, listener, early);
        if (uploads != null) {
            uploads.moveTo(packets);
        }
    }
}
