package io.throng.client.internal.replica;

import io.throng.protocol.internal.state.ActorCodec;
import java.util.Arrays;

/** One channel on the client. A closed one still decodes, since updates sent before its closing may come after it. */
final class Channel {
    final ReplicaActor actor;
    final ActorCodec codec;
    final int openedTick;

    /** Its newest row, which is at first the one that it opened with. */
    final int[] row;

    int newestTick;
    boolean isOpen = true;

    Channel(ReplicaActor actor, ActorCodec codec, int tick, int[] opening) {
        this.actor = actor;
        this.codec = codec;
        row = Arrays.copyOf(opening, codec.fields());
        openedTick = tick;
        newestTick = tick;
    }

    void show() {
        actor.show(codec, newestTick, row, 0);
    }
}
