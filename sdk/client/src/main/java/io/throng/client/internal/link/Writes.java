package io.throng.client.internal.link;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.base.internal.memory.Hot;
import io.throng.model.internal.messages.MoveTime;
import io.throng.model.internal.types.ActorValues;
import io.throng.protocol.internal.packet.PacketWriter;
import io.throng.protocol.internal.packet.Packets;
import io.throng.protocol.internal.state.StateBunches;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Sends what this client has written to its actors, about once a tick however often the game writes. */
public final class Writes {
    /** A client with more to write than this serves its actors round robin, over several flushes. */
    private static final int MAX_BYTES_PER_FLUSH = 4 * Packets.MAX_BYTES;

    private final Map<Long, AuthoredActor> byId = new HashMap<>();

    @Hot
    private final List<AuthoredActor> all = new ArrayList<>();

    @Hot
    private final BitWriter message = new BitWriter();

    @Hot
    final MoveSchedule schedule;

    private int lastKey;
    private int cursor;
    private long lastSentNs;
    private long creditNs;

    Writes(long nowNs) {
        lastSentNs = nowNs;
        schedule = new MoveSchedule(nowNs);
    }

    /** Starts writing an actor, from these values. */
    public AuthoredActor author(long id, ActorValues values) {
        var actor = new AuthoredActor(++lastKey, id, values, schedule.movedNs);

        byId.put(id, actor);
        all.add(actor);
        return actor;
    }

    public void release(long id) {
        AuthoredActor actor = byId.remove(id);
        all.remove(actor);
    }

    void onCorrection(long actorId, BitReader in) {
        AuthoredActor actor = byId.get(actorId);
        if (actor != null) {
            actor.onCorrection(in);
        }
    }

    void onDelivered(long receipt) {
        // Keys rise through the list, so this is a binary search.
        for (int low = 0, high = all.size(); low < high; ) {
            int middle = (low + high) >>> 1;
            int order = Integer.compare(all.get(middle).key, (int) (receipt >>> 32));
            if (order == 0) {
                all.get(middle).onDelivered((int) receipt);
                return;
            }
            low = order < 0 ? middle + 1 : low;
            high = order > 0 ? middle : high;
        }
    }

    void markAllWritten() {
        all.forEach(AuthoredActor::markAllWritten);
    }

    /** Limits flushes with a token bucket that holds two, so that jitter never delays a game that writes once a tick. */
    void flush(PacketWriter out, long tickNs, long nowNs) {
        boolean isNewFrame = noteFrame(tickNs);
        boolean isChoosing = schedule.isChoosing(tickNs, nowNs);
        if (isChoosing && (!isNewFrame || schedule.isEarly())) {
            return;
        }
        long costNs = tickNs * 15 / 16;
        long availableNs = Math.min(2 * costNs, creditNs + nowNs - lastSentNs);

        int bytes = 0;
        for (int left = all.size(); left > 0 && availableNs >= costNs && bytes < MAX_BYTES_PER_FLUSH; left--) {
            cursor = (cursor + 1) % all.size();
            AuthoredActor actor = all.get(cursor);
            if (actor.hasUnsent() || (actor.hasUnacknowledged() && nowNs - actor.sentNs >= tickNs * 3 / 2)) {
                actor.sentNs = nowNs;
                long receipt = actor.write(
                        message.clear(),
                        (isChoosing && actor.movedNs == schedule.movedNs) ? schedule.spareMs() : MoveTime.NOT_CHOSEN);
                out.writeUnreliable(StateBunches.WRITE, message.array(), message.byteLength(), receipt);
                bytes += message.byteLength();
            }
        }
        if (bytes > 0) {
            creditNs = availableNs - costNs;
            lastSentNs = nowNs;
            schedule.onSent(tickNs);
        }
    }

    /** Returns true if the game has moved an actor since the last flush. */
    private boolean noteFrame(long tickNs) {
        long newestNs = schedule.movedNs;
        for (int i = 0; i < all.size(); i++) {
            newestNs = all.get(i).movedNs - newestNs > 0 ? all.get(i).movedNs : newestNs;
        }
        return schedule.onFrame(newestNs, tickNs);
    }
}
