package io.throng.model.internal.types;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.base.internal.bits.MalformedException;
import io.throng.model.internal.values.Shape;
import java.util.Locale;

/** An RPC as the wire knows it. The order of each enum is its wire code. */
public record RpcDescription(String name, Kind kind, Shape argument, Callers callers, boolean isReliable) {
    public enum Kind {
        SERVER,
        CLIENT,
        MULTICAST,
        /** A multicast to everyone. */
        BROADCAST,
        /** An unreliable multicast to the foreground and the midground. */
        MIDGROUND,
        /** A multicast to a group. */
        GROUP;

        public boolean runsOnServer() {
            return this == SERVER;
        }
    }

    /** Which clients may call it. The server always may. */
    public enum Callers {
        NO_CLIENT("the server"),
        AUTHORITY("the server and the authoritative client"),
        AUTHORITY_OR_OWNER("the server, the authoritative client and the owner, unless declared with anyClient()"),
        ANY_CLIENT("anyone");

        private final String words;

        Callers(String words) {
            this.words = words;
        }

        public boolean include(boolean isAuthority, boolean isOwner) {
            return this == ANY_CLIENT || (isAuthority && this != NO_CLIENT) || (isOwner && this == AUTHORITY_OR_OWNER);
        }

        @Override
        public String toString() {
            return words;
        }
    }

    @SuppressWarnings("EnumOrdinal")
    void write(BitWriter out) {
        out.writeString(name);
        out.writeInt(kind.ordinal(), 8);
        argument.write(out);
        out.writeInt(callers.ordinal(), 8);
        out.writeInt(isReliable ? 1 : 0, 8);
    }

    static RpcDescription read(BitReader in) {
        return new RpcDescription(
                in.readString(),
                in.readEnum(Kind.values(), "an RPC's kind"),
                readArgument(in),
                in.readEnum(Callers.values(), "an RPC's callers"),
                in.readInt(8) != 0);
    }

    private static Shape readArgument(BitReader in) {
        Shape shape = Shape.read(in);
        if (shape.kind() == Shape.Kind.ARRAY) {
            throw new MalformedException("an RPC's argument is an array");
        }
        return shape;
    }

    @Override
    public String toString() {
        return "a " + kind.name().toLowerCase(Locale.ROOT) + " RPC taking " + argument;
    }
}
