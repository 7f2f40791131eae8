package io.throng.model.internal.types;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.base.internal.bits.MalformedException;
import io.throng.model.internal.values.Shape;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * An RPC as the wire knows it. The order of each enum is its wire code.
 *
 * @param answer null unless the server answers each call
 */
public record RpcDescription(
        String name,
        Kind kind,
        Shape argument,
        Callers callers,
        boolean isReliable,
        @Nullable Shape answer) {
    private static final int RELIABLE_FLAG = 1;
    private static final int ANSWERED_FLAG = 2;

    public RpcDescription(String name, Kind kind, Shape argument, Callers callers, boolean isReliable) {
        this(name, kind, argument, callers, isReliable, null);
    }

    public enum Kind {
        SERVER,
        CLIENT,
        MULTICAST,
        /** A multicast to everyone. */
        BROADCAST,
        /** An unreliable multicast to the foreground and the midground. */
        MIDGROUND,
        /** A multicast to a group. */
        GROUP,
        /** A multicast to the clients within a radius. */
        RADIUS;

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
        out.writeInt((isReliable ? RELIABLE_FLAG : 0) | (answer == null ? 0 : ANSWERED_FLAG), 8);
        if (answer != null) {
            answer.write(out);
        }
    }

    static RpcDescription read(BitReader in) {
        String name = in.readString();
        Kind kind = in.readEnum(Kind.values(), "an RPC's kind");
        Shape argument = readArgument(in);
        Callers callers = in.readEnum(Callers.values(), "an RPC's callers");
        int flags = in.readInt(8);
        return new RpcDescription(
                name,
                kind,
                argument,
                callers,
                (flags & RELIABLE_FLAG) != 0,
                (flags & ANSWERED_FLAG) == 0 ? null : readArgument(in));
    }

    private static Shape readArgument(BitReader in) {
        Shape shape = Shape.read(in);
        if (shape.isCollection()) {
            throw new MalformedException("an RPC's argument or answer is a collection");
        }
        return shape;
    }

    @Override
    public String toString() {
        return "a " + kind.name().toLowerCase(Locale.ROOT) + " RPC taking " + argument;
    }
}
