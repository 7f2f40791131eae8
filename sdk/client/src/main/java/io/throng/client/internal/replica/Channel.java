package io.throng.client.internal.replica;

import io.throng.protocol.internal.state.ActorCodec;

/** One channel on the client. A closed one still decodes, since updates sent before its closing may come after it. */
final class Channel {
    final ReplicaActor actor;
    final ActorCodec codec;
    final int openedTick;
    /** Its group's rows, and where among them its newest is. */
    final int[] rows;

    int newestAt;
    int newestTick;
    boolean isOpen = true;

    Channel(ReplicaActor actor, ActorCodec codec, int tick, int[] rows, int openingAt) {
        this.actor = actor;
        this.codec = codec;
        this.rows = rows;
        openedTick = tick;
        newestTick = tick;
        newestAt = openingAt;
    }

    void show() {
        actor.show(codec, newestTick, rows, newestAt);
    }
}
