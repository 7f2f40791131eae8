package io.throng.client.internal.link;

import static io.throng.base.internal.memory.Hot.Job.SENDING;
import static java.util.Objects.requireNonNull;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.ByteSink;
import io.throng.base.internal.bits.MalformedException;
import io.throng.base.internal.counters.Counters;
import io.throng.base.internal.limits.AwakeClock;
import io.throng.base.internal.limits.Timeouts;
import io.throng.base.internal.memory.Hot;
import io.throng.client.Disconnect;
import io.throng.model.DisconnectReason;
import io.throng.model.Payload;
import io.throng.model.internal.transfer.TransferEnd;
import io.throng.model.internal.types.WorldDescription;
import io.throng.protocol.internal.events.Events;
import io.throng.protocol.internal.packet.PacketLink;
import io.throng.protocol.internal.packet.Packets;
import io.throng.protocol.internal.seal.Datagrams;
import io.throng.protocol.internal.seal.Dialer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A client's connection from handshake to close, across any number of gateways. A {@link GatewaySession} reads incoming
 * packets, and a {@link Sender} writes outgoing ones. Actors are left to a {@link LinkListener}, so a bot whose
 * listener ignores them loads a gateway exactly as a real client does. It belongs to one thread.
 */
public final class ClientLink {

    @Hot
    private final SealedDatagrams datagrams;

    private final Dialer dialer;
    private final LinkListener listener;

    private final Counters counters;
    private final Buffers buffers;

    private final EngineMessages messages;

    @Hot(SENDING)
    private final Sender sender;

    @Hot
    private final ServerClock clock = new ServerClock();

    @Hot
    private final AwakeClock awake;

    @Hot
    private GatewaySession session;

    // These two are times on the awake clock.
    private long acceptedNs;
    private long heardNs;

    private @Nullable WorldDescription world;
    private long nowNs;
    private int newestTick;
    private long newestTickNs;
    private int moves;
    private int resyncs;
    private int packetsOvertaken;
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
        datagrams = new SealedDatagrams(dialer, sink, buffers, counters, nowNs);
        this.dialer = dialer;
        this.listener = listener;
        if (listener.introduction() != null) {
            dialer.offerIntroduction();
        }
        awake = new AwakeClock(nowNs);

        this.buffers = buffers;
        this.counters = counters;
        var outbox = new Outbox(this::newestTick, counters);
        messages = new EngineMessages(this, listener, outbox.mailbox, counters, nowNs);
        sender = new Sender(datagrams, outbox, messages, nowNs);
        session = newSession(nowNs);
    }

    public Writes writes() {
        return sender.writes;
    }

    public Outbox outbox() {
        return sender.outbox;
    }

    /** Call this only once the welcome has arrived. */
    public TransferEnd transfers() {
        if (transfers == null) {
            if (world == null) {
                throw new MalformedException("a transfer came before the welcome");
            }
            sender.uploads = new Uploads(session.packets, world);
            transfers = new TransferEnd(
                    listener.guard(),
                    counters,
                    sender.outbox::control,
                    sender.uploads,
                    world.transfers().chunkBytes(),
                    Payload.MAX_BYTES);
        }
        return transfers;
    }

    public PacketLink packets() {
        return session.packets;
    }

    public PacketLink.Totals totals() {
        return session.packets.totals();
    }

    /** How many packets have arrived after one of a later tick. */
    public int packetsOvertaken() {
        return packetsOvertaken;
    }

    /** The bytes of events that have arrived, and that wait for the rest of their tick. */
    public long heldEventBytes() {
        return session.events.heldBytes() + session.packets.heldReliableBytes();
    }

    public long tickNs() {
        return session.events.tickNs();
    }

    public ServerClock clock() {
        return clock;
    }

    /** Advances the clock and the transfers. If the link has closed, the transfers fail. */
    public void advance(long nowNs) {
        clock.advance(session.packets.leastRoundTrip().ns() / 2, nowNs);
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

    /** Includes the packet that is being read, because the game's callbacks run during the read. */
    public int newestTick() {
        return Math.max(newestTick, session.packets.newestTick());
    }

    /** When the first packet of the newest tick arrived. */
    public long newestTickNs() {
        return newestTickNs;
    }

    /** The index of the present gateway among the token's, or -1 before any has accepted. */
    public int gateway() {
        return datagrams.gateway();
    }

    /** How many times the client has changed gateways. */
    public int moves() {
        return moves;
    }

    /** How many times a gateway may have lost what the client sent. */
    public int resyncs() {
        return resyncs;
    }

    /** Whether the client has joined, and is now looking for another gateway or has yet to get every actor from one. */
    public boolean isReconnecting() {
        return isOpen() && isJoined() && (datagrams.isDialling() || !session.hasRoster);
    }

    /** The game time of the newest tick. Call this only once the welcome has arrived. */
    public double newestTime() {
        return (double) newestTick / requireNonNull(world).settings().tickHz();
    }

    /**
     * Whether so many packets have arrived since the last flush that an acknowledgement will soon be unable to cover
     * the oldest.
     */
    public boolean isBehindOnAcks() {
        return session.packets.isBehindOnAcks();
    }

    public void onDatagram(byte[] datagram, int length, long nowNs) {
        if (!isOpen()) {
            return;
        }
        if (length > 0 && datagram[0] == Datagrams.SEALED) {
            int packetLength = datagrams.open(datagram, length);
            if (packetLength >= 0) {
                onPacket(buffers.incoming, packetLength, nowNs);
            }
            return;
        }
        boolean hadGateway = datagrams.isAccepted();
        if (!datagrams.onHandshake(datagram, length, session.isWelcomed(), nowNs)) {
            disconnect = datagrams.refusal(false);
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
        datagrams.sendKeepAlive();
    }

    /** Reads a packet that has been unsealed, or that came without a seal. */
    public void onPacket(byte[] packet, int length, long timeNs) {
        nowNs = timeNs;
        isConfirmed = true;
        onHeard(nowNs);
        observer.accept(packet, 0, length);
        packetsOvertaken += session.packets.isOvertaken(packet, length) ? 1 : 0;

        try {
            session.packets.receive(packet, length, nowNs);
        } catch (MalformedException e) {
            close(DisconnectReason.PROTOCOL_ERROR, String.valueOf(e.getMessage()));
        }
        if (session.packets.newestTick() > newestTick) {
            newestTick = session.packets.newestTick();
            newestTickNs = nowNs;
            if (session.events.tickHz() != 0) {
                clock.onPacket(newestTick * 1_000_000_000L / session.events.tickHz(), nowNs);
            }
        }
    }

    /** Sends whatever is due. Call it at least once a tick. */
    public void flush(long nowNs) {
        long silentNs = awake.advanceTo(nowNs) - heardNs;
        // Packets from a new gateway that never welcomes the client do not restart the time-out.
        long unservedNs = moves > 0 && world != null && !session.isWelcomed() ? awake.awakeNs() - acceptedNs : silentNs;
        if (isOpen() && unservedNs > (world == null ? Timeouts.CLIENT_NS : Timeouts.SERVER_NS)) {
            disconnect = datagrams.refusal(true);
            close(
                    isConfirmed ? DisconnectReason.TIMED_OUT : DisconnectReason.NO_ANSWER,
                    isConfirmed
                            ? "the gateway has gone silent"
                            : "no gateway answered; check that one runs at the token's address");
        }
        if (!isOpen()) {
            return;
        }
        datagrams.holdFormer(session.isWelcomed(), nowNs);
        datagrams.dial(
                silentNs - SendPace.excusedSilenceNs(session.packets.newestPace(), session.events.tickNs()),
                world != null,
                nowNs);
        if (datagrams.isAccepted() && sender.maySend(session, nowNs)) {
            sender.send(session, newestTick(), nowNs);
        }
    }

    /** The earliest time at which the gateway's pace lets {@link #flush} send. Arriving packets can bring it forward. */
    public long nextSendNs(long nowNs) {
        return sender.nextSendNs(session, nowNs);
    }

    /** Sends what is waiting, whatever the gateway's pace, and then closes. */
    public void leave(long nowNs) {
        if (isOpen() && datagrams.isAccepted()) {
            sender.writes.schedule.stop();
            sender.send(session, newestTick(), nowNs);
        }
        close(DisconnectReason.CLOSED, "");
    }

    public void close(DisconnectReason reason, String detail) {
        if (isOpen() && datagrams.isAccepted()) {
            session.packets.close(reason, detail);
        }
        onClose(reason, detail);
    }

    /** Either end has closed the connection. */
    void onClose(DisconnectReason reason, String detail) {
        if (isOpen() && reason == DisconnectReason.FULL && world == null && datagrams.onRefusedAfterWaiting()) {
            forgetGateway(nowNs);
        } else if (isOpen()) {
            disconnect = new Disconnect(reason, detail);
        }
    }

    GatewaySession session() {
        return session;
    }

    /** When the packet that is being read arrived. */
    long nowNs() {
        return nowNs;
    }

    void onWelcome(WorldDescription described) {
        if (world == null) {
            world = described;
            listener.onWelcome(described);
            return;
        }
        if (!world.settings().equals(described.settings()) || !world.transfers().equals(described.transfers())) {
            throw new MalformedException("the new gateway describes another world");
        }
        listener.onNewGateway();
        if (!Arrays.equals(world.encode(), described.encode())) {
            world = described;
            listener.onNewTypes(described);
        }
    }

    void onMessage(BitReader message) {
        messages.onMessage(message, session.early);
    }

    void onMoveDeadline(int stamp) {
        sender.writes.schedule.onDeadline(stamp, session.events.tickNs(), nowNs);
    }

    void onJoined(int id) {
        connectionId = id;
        session.hasRoster = true;
        listener.onRosterEnd();
    }

    void onResync() {
        resyncs++;
        clock.onBreak();
        sender.resendAll();
    }

    /** Another gateway has accepted the client. The old one may have lost anything that the engine has not acknowledged. */
    private void startAgain(long timeNs) {
        acceptedNs = moves == 0 || session.isWelcomed() ? awake.advanceTo(timeNs) : acceptedNs;
        moves++;
        forgetGateway(timeNs);
        onResync();
    }

    private GatewaySession newSession(long timeNs) {
        var fresh = new GatewaySession(this, listener, datagrams, buffers.outgoing, counters, timeNs);
        if (dialer.promisesIntroduction()) {
            byte[] introduction = requireNonNull(listener.introduction());
            fresh.packets.reliable().addKind(Events.INTRODUCTION, introduction, 0, introduction.length);
        }
        return fresh;
    }

    private void forgetGateway(long timeNs) {
        onHeard(timeNs);
        session = newSession(timeNs);
        if (sender.uploads != null) {
            sender.uploads.moveTo(session.packets);
        }
    }
}
