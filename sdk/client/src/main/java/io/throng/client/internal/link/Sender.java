package io.throng.client.internal.link;

import static io.throng.base.internal.memory.Hot.Job.SENDING;

import io.throng.base.internal.memory.Hot;
import io.throng.protocol.internal.events.Events;
import io.throng.protocol.internal.packet.PacketLink;
import io.throng.protocol.internal.packet.PacketWriter;
import org.jspecify.annotations.Nullable;

/** Decides when a client sends, and fills its packets with writes, calls, acknowledgements and uploads. */
final class Sender {
    /** The engine treats a longer gap in a client's input as an outage, so an idle client sends something this often. */
    private static final long HEARTBEAT_NS = 400_000_000;

    @Hot(SENDING)
    final Outbox outbox;

    @Hot(SENDING)
    final Writes writes;

    /** Null until the first transfer. */
    @Nullable
    Uploads uploads;

    @Hot(SENDING)
    private final EngineMessages messages;

    @Hot(SENDING)
    private final ReliablePace pace;

    @Hot(SENDING)
    private final SendPace sendPace;

    private final SealedDatagrams datagrams;
    private long lastInputNs;

    Sender(SealedDatagrams datagrams, Outbox outbox, EngineMessages messages, long nowNs) {
        this.datagrams = datagrams;
        this.outbox = outbox;
        this.messages = messages;
        writes = new Writes(nowNs);
        pace = new ReliablePace(nowNs);
        sendPace = new SendPace(nowNs);
        lastInputNs = nowNs;
    }

    /** A joined client keeps to its gateway's pace, unless acknowledgements cannot wait. */
    boolean maySend(GatewaySession session, long nowNs) {
        return !session.hasRoster
                || session.packets.isBehindOnAcks()
                || sendPace.allows(session.packets.newestPace(), nowNs);
    }

    long nextSendNs(GatewaySession session, long nowNs) {
        return session.hasRoster ? sendPace.nextNs(session.packets.newestPace(), nowNs) : nowNs;
    }

    /** Sends again everything that the engine has not acknowledged, since a gateway may have lost it. */
    void resendAll() {
        messages.onResync();
        outbox.mailbox.replay();
        writes.markAllWritten();
    }

    void send(GatewaySession session, int newestTick, long nowNs) {
        PacketLink packets = session.packets;
        long tickNs = session.events.tickNs();
        PacketWriter out = packets.begin(newestTick, nowNs);
        datagrams.answerChallenge(out);
        if (session.isWelcomed()) {
            writes.flush(out, tickNs, nowNs);
            outbox.flush(out, packets.reliable());
        }
        // Acknowledgements wait a little over a tick, so that they can usually share a packet with a write.
        if (out.openBytes() > 0
                || pace.isReady(packets, nowNs)
                || packets.owesPacket(session.hasRoster ? tickNs * 5 / 4 : 0, nowNs)) {
            if (session.isWelcomed()) {
                acknowledge(packets, out.openBytes() > 0, nowNs);
            }
            out.open();
            pace.write(out, packets, nowNs);
            sendPace.onSent(packets.newestPace(), tickNs, nowNs);
        }
        if (uploads != null && session.isWelcomed()) {
            uploads.write(out, nowNs);
        }
        out.flush();
    }

    /** Adds the acknowledgements that are due to the engine to a packet that is being sent anyway. */
    private void acknowledge(PacketLink packets, boolean hasInput, long nowNs) {
        // An empty packet gives no round-trip sample, and the clock needs samples. A repeated acknowledgement serves as
        // content.
        if (((!hasInput && nowNs - lastInputNs >= HEARTBEAT_NS)
                        || packets.leastRoundTrip().wantsSample(nowNs))
                && packets.reliable().bufferedBytes() == 0) {
            outbox.mailbox.repeatAck();
        }
        boolean hasAck = addMessage(packets, outbox.mailbox.pollAck());
        addMessage(packets, messages.pollMulticastAck(nowNs));
        lastInputNs = hasInput || hasAck ? nowNs : lastInputNs;
    }

    private static boolean addMessage(PacketLink packets, byte @Nullable [] message) {
        if (message != null) {
            packets.reliable().addKind(Events.MESSAGE, message, 0, message.length);
        }
        return message != null;
    }
}
