package io.throng.protocol.internal.state;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;

/** What absolute positions are coded against, in a level's units. One object is reused for many events. */
public final class Origin {
    int x;
    int y;
    int z;
    int order;

    /** @param toOrder the Exp-Golomb order for x and y, which suits distances of about 2 to its power */
    public Origin set(int toX, int toY, int toZ, int toOrder) {
        x = toX;
        y = toY;
        z = toZ;
        order = toOrder;
        return this;
    }

    public void write(BitWriter out) {
        out.writeSigned(x, 8);
        out.writeSigned(y, 8);
        out.writeSigned(z, 0);
        out.writeInt(order, 5);
    }

    public Origin read(BitReader in) {
        return set(in.readSigned(8), in.readSigned(8), in.readSigned(0), in.readInt(5));
    }
}
