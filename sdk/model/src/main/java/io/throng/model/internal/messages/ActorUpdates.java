package io.throng.model.internal.messages;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.model.internal.types.ActorValues;
import io.throng.model.internal.values.ActorId;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Encodes actors' values for one client, bypassing the gateways' mirrors, so that they cost other clients nothing. This is used for
 * private actors, and for a destroyed shared actor that the client may never have held.
 */
public final class ActorUpdates {
    /** An actor as one client sees it: its type, the client's {@link Roles}, and its values. */
    public record Image(int type, int roles, ActorValues values) {
        /** @param isMember whether the client is in the group that the property is addressed to */
        public boolean isVisible(int property, boolean isMember) {
            return values.type.properties().get(property).isVisible(Roles.isOwner(roles), isMember);
        }
    }

    public interface Listener {
        /** Returns the values to bring up to date, creating the actor if it is new. */
        ActorValues onActor(long actorId, int type, int roles);

        void onGone(long actorId);
    }

    private final BitWriter out = new BitWriter();

    public int bytes() {
        return out.byteLength();
    }

    /**
     * Adds the values of {@code now} that the client may see and that differ from {@code held}, which the client already has.
     *
     * @param isInGroupOf whether the client is in the group that a property is addressed to
     */
    public void update(long actorId, Image now, @Nullable Image held, IntPredicate isInGroupOf) {
        ActorValues before = held == null || held.roles != now.roles ? null : held.values;
        IntPredicate isDue = property -> now.isVisible(property, isInGroupOf.test(property))
                && (before == null || now.values.differs(property, before));
        if (before == null
                || IntStream.range(0, now.values.type.properties().size()).anyMatch(isDue)) {
            entry(actorId, true);
            out.writeInt(now.roles, 2);
            out.writeGolomb(now.type, 0);
            now.values.writePatch(out, isDue, before);
        }
    }

    public void remove(long actorId) {
        entry(actorId, false);
    }

    /** Returns the updates added so far as the body of one message, or empty if there are none, and starts afresh. */
    public Optional<byte[]> take() {
        if (out.bitLength() == 0) {
            return Optional.empty();
        }
        out.writeBit(false);
        byte[] body = out.toBytes();
        out.clear();
        return Optional.of(body);
    }

    public static void read(BitReader in, Listener listener) {
        while (in.readBit()) {
            long actorId = ActorId.read(in);
            if (in.readBit()) {
                int roles = in.readInt(2);
                listener.onActor(actorId, in.readGolomb(0), roles).readPatch(in);
            } else {
                listener.onGone(actorId);
            }
        }
    }

    private void entry(long actorId, boolean isHeld) {
        out.writeBit(true);
        ActorId.write(out, actorId);
        out.writeBit(isHeld);
    }
}
