package io.throng.client.internal.replica;

import io.throng.protocol.internal.state.ActorCodec;
import io.throng.protocol.internal.state.GroupCodec;
import org.jspecify.annotations.Nullable;

/** One channel on the client: its actor, and that actor's row in each recent version of the group. */
final class Channel {
    static final int CLOSED = -1;

    private static final int OPENING = GroupCodec.HISTORY;

    /** A closed channel still decodes, since updates sent before its closing may come after it. */
    int slot;

    final ActorCodec codec;
    final int openedTick;
    final int[] rows;
    int newestTick;
    int newestAt;

    Channel(int slot, ActorCodec codec, int tick, int[] row, @Nullable Channel before) {
        this.slot = slot;
        this.codec = codec;
        openedTick = tick;
        int length = (OPENING + 1) * codec.lanes();
        rows = before != null && before.rows.length >= length ? before.rows : new int[length];
        newestTick = tick;
        newestAt = openingAt();
        System.arraycopy(row, 0, rows, newestAt, codec.lanes());
    }

    int at(int versionIndex) {
        return versionIndex * codec.lanes();
    }

    int openingAt() {
        return at(OPENING);
    }
}
