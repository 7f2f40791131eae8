package io.throng.client.internal.link;

import io.throng.model.internal.bits.BitReader;
import io.throng.model.internal.bits.MalformedException;
import io.throng.model.internal.counters.Counter;
import io.throng.model.internal.counters.Counters;
import io.throng.model.internal.messages.Exchange;
import io.throng.model.internal.messages.Messages;
import io.throng.model.internal.types.ActorId;

/** What the engine says to this client. It outlasts any one gateway. */
final class EngineMessages {
    private final ClientLink link;
    private final LinkListener listener;
    private final Exchange exchange;
    private final Counters counters;

    EngineMessages(ClientLink link, LinkListener listener, Exchange exchange, Counters counters) {
        this.link = link;
        this.listener = listener;
        this.exchange = exchange;
        this.counters = counters;
    }

    void onMessage(BitReader message, EarlyCalls early) {
        int kind = message.readInt(8);

        if (kind >= Messages.FIRST_SKIPPED_UNNUMBERED) {
            return;
        }
        if (kind == Messages.UNNUMBERED_CALL) {
            listener.onCall(Messages.Call.read(message));
            return;
        }
        int number = message.readVarint();
        if (kind == Messages.DEPARTED) {
            // Otherwise only the acknowledgement was lost, and the actor may have come and gone here already.
            if (!exchange.hasHandled(number)) {
                listener.onDeparted(message);
            }
        } else if (kind == Messages.ACK) {
            exchange.onAck(number);
        } else if (!exchange.accept(number)) {
            counters.add(Counter.CALLS_OUT_OF_ORDER);
        } else if (kind == Messages.CALL) {
            listener.onCall(Messages.Call.read(message));
        } else if (kind == Messages.CORRECTION) {
            long actorId = ActorId.read(message);
            link.writes().onCorrection(actorId, message);
            listener.onCorrected(actorId);
        } else if (kind == Messages.TRANSFER) {
            link.transfers().onControl(message);
        } else if (kind == Messages.PRIVATE) {
            listener.onPrivateUpdates(message);
            early.retry();
        } else if (kind < Messages.FIRST_SKIPPED) {
            throw new MalformedException("the engine may not send a message of kind " + kind);
        }
    }
}
