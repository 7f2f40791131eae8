package io.throng.fuzz;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.model.internal.messages.Messages;
import io.throng.protocol.internal.events.Events;

/** Numbers messages as they are sent. If inputs held the numbers, removing one message would put all later ones out of order. */
final class Numbering {
    private int last;

    static boolean isNumbered(int kind) {
        return kind != Messages.WRITE
                && kind != Messages.ACK
                && kind != Messages.UNNUMBERED_CALL
                && kind != Messages.DRIVE_INPUT
                && kind != Messages.CHUNK
                && kind != Messages.LOGGED_MULTICAST
                && kind != Messages.MULTICAST_ACK
                && kind < Messages.FIRST_SKIPPED_UNNUMBERED;
    }

    static byte[] strip(byte[] message) {
        var in = new BitReader().wrap(message);
        var out = new BitWriter();
        out.writeInt(in.readInt(8), 8);
        in.readVarint();
        in.drainTo(out::writeBytes);
        return out.toBytes();
    }

    /** The reliable bunch that carries this message under the next number. */
    byte[] bunchOf(byte[] stripped) {
        var out = new BitWriter();
        out.writeInt(Events.MESSAGE, 8);
        if (stripped.length > 0) {
            out.writeInt(stripped[0], 8);
            out.writeVarint(++last);
            out.writeBytes(stripped, 1, stripped.length - 1);
        }
        return out.toBytes();
    }
}
