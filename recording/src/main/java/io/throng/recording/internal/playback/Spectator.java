package io.throng.recording.internal.playback;

import io.throng.base.internal.bits.BitReader;
import io.throng.link.internal.batch.Call;
import io.throng.link.internal.batch.DownlinkWriter;
import io.throng.link.internal.sbe.Audience;
import io.throng.model.CallRefusal;
import io.throng.model.Focus;
import io.throng.model.internal.admission.Ticket;
import io.throng.model.internal.focus.FocusValue;
import io.throng.model.internal.messages.Mailbox;
import io.throng.model.internal.messages.Messages;
import io.throng.model.internal.messages.Status;

/** One client of a playback. It may choose its focus, and everything else that it asks for is refused or ignored. */
final class Spectator {
    final int connectionId;
    Ticket ticket;
    GatewayLink link;
    int sessionId;

    private final Mailbox mailbox = new Mailbox();
    private FocusValue focus = FocusValue.DEFAULT;
    private boolean hasNewFocus;
    private boolean owesStatus;
    private boolean hasOverflowed;

    Spectator(int connectionId, Ticket ticket, GatewayLink link, int sessionId) {
        this.connectionId = connectionId;
        this.ticket = ticket.withoutIntroduction();
        this.link = link;
        this.sessionId = sessionId;
    }

    /** @throws MalformedException if the message is broken */
    void onInput(BitReader in) {
        int kind = in.readInt(Byte.SIZE);
        boolean isNumbered = kind == Messages.CALL
                || kind == Messages.FOCUS
                || kind == Messages.TRANSFER
                || kind == Messages.TRAVEL_REFUSED
                || (kind >= Messages.FIRST_SKIPPED && kind < Messages.FIRST_SKIPPED_UNNUMBERED);
        if (kind == Messages.ACK) {
            mailbox.onAck(in.readVarint());
        } else if (isNumbered && mailbox.accept(in.readVarint())) {
            if (kind == Messages.FOCUS) {
                focus = FocusValue.read(in, Focus.MAX_PINS);
                hasNewFocus = true;
            } else if (kind == Messages.STATUS) {
                owesStatus = true;
            } else if (kind == Messages.CALL) {
                hasOverflowed |= !mailbox.add(
                        Messages.REFUSED, Messages.refusal(mailbox.lastHandled(), CallRefusal.NOT_ALLOWED));
            }
        }
    }

    /** Whether it makes calls faster than it takes their refusals. */
    boolean hasOverflowed() {
        return hasOverflowed;
    }

    /** Tells its gateway of it, and has the next {@link #flush} send everything that the client may have missed. */
    void introduce(DownlinkWriter out) {
        out.admitted(sessionId, connectionId);
        hasNewFocus = true;
        mailbox.replay();
    }

    void flush(DownlinkWriter out) {
        if (hasNewFocus) {
            hasNewFocus = false;
            out.focus(sessionId, focus);
        }
        if (owesStatus) {
            owesStatus = false;
            hasOverflowed |=
                    !mailbox.add(Messages.STATUS, new Status(ticket.playerId(), true, true, true, false).encode());
        }
        for (byte[] message = mailbox.poll(); message != null; message = mailbox.poll()) {
            send(out, message);
        }
        byte[] ack = mailbox.pollAck();
        if (ack != null) {
            send(out, ack);
        }
    }

    private void send(DownlinkWriter out, byte[] message) {
        out.call(new Call(Audience.SESSION, sessionId, Integer.MAX_VALUE, true, message));
    }
}
