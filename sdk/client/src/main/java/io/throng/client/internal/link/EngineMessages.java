package io.throng.client.internal.link;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.MalformedException;
import io.throng.base.internal.counters.Counters;
import io.throng.model.internal.counters.GameCounter;
import io.throng.model.internal.messages.Mailbox;
import io.throng.model.internal.messages.Messages;
import io.throng.model.internal.messages.MulticastGap;
import io.throng.model.internal.values.ActorId;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Handles the engine's messages to this client. Its state survives a change of gateway. */
final class EngineMessages {
    private static final Logger LOG = LoggerFactory.getLogger(EngineMessages.class);

    /**
     * Multicasts are acknowledged once a second. Keeping them for that long costs the engine less than an
     * acknowledgement of each.
     */
    private static final long MULTICAST_ACK_NS = 1_000_000_000L;

    private final ClientLink link;
    private final LinkListener listener;
    private final Mailbox mailbox;
    private final Counters counters;

    /** The serial of the last logged multicast that has run, or 0. */
    private int lastMulticast;

    private boolean owesMulticastAck;
    private long nextMulticastAckNs;

    EngineMessages(ClientLink link, LinkListener listener, Mailbox mailbox, Counters counters, long nowNs) {
        nextMulticastAckNs = nowNs;
        this.link = link;
        this.listener = listener;
        this.mailbox = mailbox;
        this.counters = counters;
    }

    void onMessage(BitReader message, EarlyCalls early) {
        int kind = message.readInt(8);
        if (kind == Messages.MULTICAST_GAP) {
            onGap(message.readInt(8));
        }
        if (kind >= Messages.FIRST_SKIPPED_UNNUMBERED) {
            return;
        }
        if (kind == Messages.UNNUMBERED_CALL) {
            listener.onCall(Messages.Call.read(message));
            return;
        }
        int number = message.readVarint();
        if (kind == Messages.LOGGED_MULTICAST) {
            if (isNewMulticast(number)) {
                lastMulticast = number;
                owesMulticastAck = true;
                Messages.Call call = Messages.Call.read(message);
                // A call on no actor is a mark, which only carries the serial.
                if (call.actorId() != 0) {
                    listener.onCall(call);
                }
            }
        } else if (kind == Messages.DEPARTED) {
            int serial = message.readVarint();
            // If the actor's calls have all run, only their acknowledgement was lost, and the actor must not be spawned
            // again.
            if ((number != 0 && !mailbox.hasHandled(number)) || isNewMulticast(serial)) {
                listener.onDeparted(message);
            }
        } else if (kind == Messages.ACK) {
            link.outbox().onAck(number);
        } else if (!mailbox.accept(number)) {
            counters.add(GameCounter.CALLS_OUT_OF_ORDER);
        } else if (kind == Messages.CALL) {
            listener.onCall(Messages.Call.read(message));
        } else if (kind == Messages.CORRECTION) {
            long actorId = ActorId.read(message);
            link.writes().onCorrection(actorId, message);
            listener.onCorrected(actorId);
        } else if (kind == Messages.REFUSED) {
            link.outbox().onRefused(message.readVarint(), Messages.readRefusal(message));
        } else if (kind == Messages.ANSWER) {
            link.outbox().onAnswer(message.readVarint(), message.readBytes(message.remainingBits() / Byte.SIZE));
        } else if (kind == Messages.TRAVEL) {
            listener.onTravel(message.readString());
        } else if (kind == Messages.DRIVE_PERIOD) {
            listener.onBecameDriver(ActorId.read(message), message.readVarint());
        } else if (kind == Messages.TRANSFER) {
            link.transfers().onControl(message);
        } else if (kind == Messages.PRIVATE) {
            listener.onPrivateUpdates(message);
            early.retry();
        } else if (kind < Messages.FIRST_SKIPPED) {
            throw new MalformedException("the engine may not send a message of kind " + kind);
        }
    }

    /** An acknowledgement of the logged multicasts to send, if one is due. */
    byte @Nullable [] pollMulticastAck(long nowNs) {
        if (!owesMulticastAck || nowNs - nextMulticastAckNs < 0) {
            return null;
        }
        owesMulticastAck = false;
        nextMulticastAckNs = nowNs + MULTICAST_ACK_NS;
        return Messages.withSerial(Messages.MULTICAST_ACK, lastMulticast, new byte[0]);
    }

    /** The last acknowledgement may have been lost. */
    void onResync() {
        owesMulticastAck = lastMulticast != 0;
    }

    private void onGap(int reason) {
        counters.add(GameCounter.MULTICAST_GAPS);
        if (Long.bitCount(counters.get(GameCounter.MULTICAST_GAPS)) == 1) {
            LOG.warn("This client may have missed reliable multicasts: {}", MulticastGap.describe(reason));
        }
    }

    private boolean isNewMulticast(int serial) {
        return serial != 0 && (lastMulticast == 0 || serial - lastMulticast > 0);
    }
}
