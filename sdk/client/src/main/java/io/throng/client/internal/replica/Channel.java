package io.throng.client.internal.replica;

import io.throng.protocol.internal.state.ActorCodec;
import java.util.Arrays;

/**
 * One channel on the client. A closed channel is still decoded, because updates that were sent before it closed may
 * arrive after.
 */
final class Channel {
    final ReplicaActor actor;
    final ActorCodec codec;
    final int openedTick;

    /** The newest row, which starts as the row that the channel opened with. */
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
