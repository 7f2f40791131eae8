package io.throng.link.internal.batch;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.link.internal.sbe.Audience;
import io.throng.link.internal.sbe.Caller;
import java.util.ArrayList;
import java.util.List;

/**
 * The reliable multicasts that some of a gateway's clients may have missed in a break. The engine sends each call once, however many
 * clients need it, and the gateway picks out each client's calls.
 *
 * @param calls oldest first
 * @param departed the destroyed actors that the calls to a foreground or a radius are on, apart from hidden ones
 */
public record Replay(List<Logged> calls, List<Departed> departed, List<Receiver> receivers) {
    byte[] encode() {
        var out = new BitWriter();
        Delivery.writeAll(out, calls, call -> call.write(out));
        Delivery.writeAll(out, departed, actor -> {
            out.writeLong(actor.actorId);
            out.writeVarint(actor.type);
            out.writeVarint(actor.authority);
            out.writeVarint(actor.owner);
            out.writeBlob(actor.message);
        });
        Delivery.writeAll(out, receivers, receiver -> receiver.write(out));
        return out.toBytes();
    }

    static Replay decode(byte[] bytes) {
        var in = new BitReader().wrap(bytes);
        return new Replay(
                Delivery.readAll(in, new ArrayList<>(), () -> Logged.read(in)),
                Delivery.readAll(
                        in,
                        new ArrayList<>(),
                        () -> new Departed(
                                in.readLong(), in.readVarint(), in.readVarint(), in.readVarint(), in.readBlob())),
                Delivery.readAll(in, new ArrayList<>(), () -> Receiver.read(in)));
    }

    /**
     * One call from the engine's multicast log.
     *
     * @param target the group's id for a call to a group, and otherwise the actor's slot
     * @param authority the id of the connection that had authority over the actor when the call was made, or 0
     * @param owner likewise for the owning connection
     * @param sphere for a local call, it is centred on where the actor was. Its radius matters only in a call to a radius
     */
    @SuppressWarnings("ArrayRecordComponent")
    public record Logged(
            long serial,
            Audience audience,
            int target,
            Caller caller,
            int authority,
            int owner,
            Call.Sphere sphere,
            byte[] message) {
        /** Whether the audience depends on where a client is, which only its gateway knows. */
        public boolean isLocal() {
            return audience == Audience.FOREGROUND || audience == Audience.RADIUS;
        }

        /** Whether the call is for a client wherever that client is. A client always has its own actors in its foreground. */
        public boolean isSurelyFor(int connectionId, List<Span> memberships) {
            if (audience == Audience.GROUP) {
                for (int i = 0; i < memberships.size(); i++) {
                    if (memberships.get(i).group == target && memberships.get(i).contains(serial)) {
                        return true;
                    }
                }
            }
            return audience == Audience.EVERYONE
                    || (audience == Audience.FOREGROUND && (authority == connectionId || owner == connectionId));
        }

        public Logged withMessage(byte[] next) {
            return new Logged(serial, audience, target, caller, authority, owner, sphere, next);
        }

        public void write(BitWriter out) {
            out.writeLong(serial);
            out.writeInt(audience.value(), Byte.SIZE);
            out.writeVarint(target);
            out.writeInt(caller.value(), Byte.SIZE);
            out.writeVarint(authority);
            out.writeVarint(owner);
            out.writeLong(Double.doubleToRawLongBits(sphere.x()));
            out.writeLong(Double.doubleToRawLongBits(sphere.y()));
            out.writeLong(Double.doubleToRawLongBits(sphere.z()));
            out.writeLong(Double.doubleToRawLongBits(sphere.radius()));
            out.writeBlob(message);
        }

        public static Logged read(BitReader in) {
            return new Logged(
                    in.readLong(),
                    Audience.get((short) in.readInt(Byte.SIZE)),
                    in.readVarint(),
                    Caller.get((short) in.readInt(Byte.SIZE)),
                    in.readVarint(),
                    in.readVarint(),
                    new Call.Sphere(readMetres(in), readMetres(in), readMetres(in), readMetres(in)),
                    in.readBlob());
        }

        private static double readMetres(BitReader in) {
            return Double.longBitsToDouble(in.readLong());
        }
    }

    /**
     * A destroyed actor.
     *
     * @param message spawns the actor on a client for as long as its calls run
     */
    @SuppressWarnings("ArrayRecordComponent")
    public record Departed(long actorId, int type, int authority, int owner, byte[] message) {
        /** A client that had a role toward the actor sees other values, so the engine sends it a message of its own. */
        public boolean isFor(int connectionId) {
            return connectionId != authority && connectionId != owner;
        }
    }

    /**
     * A client that needs the calls whose serials are above {@code after} and at most {@code last}.
     *
     * @param maxBytes bounds what the gateway may queue for the client
     * @param hasMissedOlder whether the log has already dropped a call that may have been for the client
     */
    public record Receiver(
            int sessionId, long after, long last, List<Span> memberships, int maxBytes, boolean hasMissedOlder) {
        void write(BitWriter out) {
            out.writeVarint(sessionId);
            out.writeLong(after);
            out.writeLong(last);
            Delivery.writeAll(out, memberships, span -> span.write(out));
            out.writeVarint(maxBytes);
            out.writeBit(hasMissedOlder);
        }

        static Receiver read(BitReader in) {
            return new Receiver(
                    in.readVarint(),
                    in.readLong(),
                    in.readLong(),
                    Delivery.readAll(in, new ArrayList<>(), () -> Span.read(in)),
                    in.readVarint(),
                    in.readBit());
        }
    }

    /** A client was in a group for the calls whose serials are above {@code after} and at most {@code last}. */
    public record Span(int group, long after, long last) {
        boolean contains(long serial) {
            return serial > after && serial <= last;
        }

        public void write(BitWriter out) {
            out.writeVarint(group);
            out.writeLong(after);
            out.writeLong(last);
        }

        public static Span read(BitReader in) {
            return new Span(in.readVarint(), in.readLong(), in.readLong());
        }
    }
}
