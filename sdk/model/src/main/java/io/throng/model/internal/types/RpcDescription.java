package io.throng.model.internal.types;

import io.throng.model.internal.bits.BitReader;
import io.throng.model.internal.bits.BitWriter;
import io.throng.model.internal.values.Shape;
import java.util.Locale;

/** @param anyClient whether clients other than the actor's authority may call it */
public record RpcDescription(String name, Kind kind, Shape argument, boolean anyClient) {
    /** The order is the wire code. */
    public enum Kind {
        SERVER,
        CLIENT,
        MULTICAST
    }

    @SuppressWarnings("EnumOrdinal")
    void write(BitWriter out) {
        out.writeString(name);
        out.writeInt(kind.ordinal(), 8);
        argument.write(out);
        out.writeInt(anyClient ? 1 : 0, 8);
    }

    static RpcDescription read(BitReader in) {
        return new RpcDescription(
                in.readString(), in.readEnum(Kind.values(), "an RPC's kind"), Shape.read(in), in.readInt(8) != 0);
    }

    @Override
    public String toString() {
        return "a " + kind.name().toLowerCase(Locale.ROOT) + " RPC taking " + argument;
    }
}
