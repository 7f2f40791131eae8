package io.throng.model.internal.messages;

import io.throng.model.internal.bits.BitReader;
import io.throng.model.internal.bits.BitWriter;
import io.throng.model.internal.bits.MalformedException;
import io.throng.model.internal.types.ActorId;
import io.throng.model.internal.types.ActorValues;
import io.throng.model.internal.types.PropertyDescription;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The changes to the private actors that one client holds: those whose type is relevant only to its owner. They go
 * straight from the engine as numbered messages, so they cost gateways' mirrors and other clients nothing.
 */
public final class PrivateUpdates {
    /** What a client is to an actor, and the values that go with that. */
    public record Image(int type, int roles, ActorValues values) {}

    public interface Listener {
        /** Returns the values to bring up to date, creating the actor if it is new. */
        ActorValues onPrivateActor(long actorId, int type, int roles);

        void onPrivateGone(long actorId);
    }

    private final BitWriter out = new BitWriter();

    public int bytes() {
        return out.byteLength();
    }

    /** Adds whatever a client that holds {@code held} has yet to see of {@code now}, if anything. */
    public void update(long actorId, Image now, @Nullable Image held) {
        ActorValues before = held == null || held.roles != now.roles ? null : held.values;
        IntPredicate isDue = property -> {
            PropertyDescription description = now.values.type.properties().get(property);

            return description.isSentTo(Roles.isOwner(now.roles))
                    && (before == null || now.values.differs(property, before));
        };
        if (before == null
                || IntStream.range(0, now.values.type.properties().size()).anyMatch(isDue)) {
            entry(actorId, now.roles);
            out.writeGolomb(now.type, 0);
            now.values.writePatch(out, isDue, before);
        }
    }

    public void remove(long actorId) {
        entry(actorId, 0);
    }

    /** The body of the message that carries what has been added, if anything has. That is then forgotten. */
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
            int roles = in.readInt(2);
            if (!ActorId.isPrivate(actorId)) {
                throw new MalformedException("a private update names a shared actor");
            } else if (roles == 0) {
                listener.onPrivateGone(actorId);
            } else {
                listener.onPrivateActor(actorId, in.readGolomb(0), roles).readPatch(in);
            }
        }
    }

    private void entry(long actorId, int roles) {
        out.writeBit(true);
        ActorId.write(out, actorId);
        out.writeInt(roles, 2);
    }
}
