package io.throng.engine.internal.players;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.engine.internal.actors.ActorTable;
import io.throng.engine.internal.actors.ServerActor;
import io.throng.link.internal.batch.Replay;
import org.jspecify.annotations.Nullable;

/** One call in the {@link MulticastLog}, with the time at which it was made and the actor that it is on. */
record MulticastEntry(Replay.Logged call, long gameNs, ServerActor actor) {
    /** Roughly the bytes that an entry takes in addition to its message, in memory and on the engine link. */
    private static final int OVERHEAD_BYTES = 64;

    long serial() {
        return call.serial();
    }

    int bytes() {
        return OVERHEAD_BYTES + call.message().length;
    }

    /** Whether the client has yet to acknowledge the call, and is in its audience wherever the client is. */
    boolean isOwedTo(ClientConnection client) {
        return client.multicasts.awaits(serial()) && call.isSurelyFor(client.id(), client.multicasts.memberships);
    }

    void write(BitWriter out) {
        out.writeLong(gameNs);
        out.writeLong(actor.id());
        out.writeVarint(actor.actorClass.id());
        call.write(out);
    }

    /** Returns null if this build of the game cannot take the call. */
    static @Nullable MulticastEntry read(BitReader in, ActorTable actors, MessageMigration messages) {
        long gameNs = in.readLong();
        ServerActor actor = actors.find(in.readLong());
        int type = in.readVarint();
        Replay.Logged call = Replay.Logged.read(in);
        byte[] message = messages.convert(call.message(), type, -1);
        return actor == null || MessageMigration.isSkipped(message)
                ? null
                : new MulticastEntry(call.withMessage(message), gameNs, actor);
    }
}
