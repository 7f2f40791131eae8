package io.throng.engine.internal.players;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.base.internal.limits.TokenBucket;
import io.throng.engine.internal.journal.Journal;
import io.throng.link.internal.batch.Replay;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One client's position in the {@link MulticastLog}, and what decides which of the later calls are for it. */
final class MulticastCursor {
    private static final long OPEN = Long.MAX_VALUE;

    /** The serial up to which the client has acknowledged the log. */
    long acknowledged;

    /** The last serial that the client may be sent. It is set when the server ends the connection. */
    long last = OPEN;

    /** The last call that the log dropped too early for this client, of those whose loss ends a connection. */
    long lastLost;

    /** The last call that the log dropped too early for this client, of those whose loss is only reported. */
    long lastMissed;

    /** The client's groups, and those that it has left while their calls may still be on their way. */
    final List<Replay.Span> memberships = new ArrayList<>(0);

    /** Limits the bytes that the client's moves make the engine send again. Null until it is first needed. */
    @Nullable
    TokenBucket replayLimit;

    boolean awaits(long serial) {
        return serial > acknowledged && serial <= last;
    }

    void onJoined(int group, long serial) {
        memberships.add(new Replay.Span(group, serial, OPEN));
    }

    /**
     * @param lastGroupCall the serial of the last call to any group
     * @param firstKept the serial of the oldest call in the log
     */
    void onLeft(int group, long lastGroupCall, long firstKept) {
        memberships.replaceAll(span -> span.group() == group && span.last() == OPEN
                ? new Replay.Span(group, span.after(), lastGroupCall)
                : span);
        memberships.removeIf(span -> span.last() <= Math.max(span.after(), acknowledged) || span.last() < firstKept);
    }

    void write(BitWriter out) {
        out.writeLong(acknowledged);
        out.writeLong(last);
        out.writeLong(lastLost);
        out.writeLong(lastMissed);
        Journal.writeList(out, memberships, span -> span.write(out));
    }

    void restore(BitReader in) {
        acknowledged = in.readLong();
        last = in.readLong();
        lastLost = in.readLong();
        lastMissed = in.readLong();
        memberships.addAll(Journal.readList(in, () -> Replay.Span.read(in)));
    }
}
