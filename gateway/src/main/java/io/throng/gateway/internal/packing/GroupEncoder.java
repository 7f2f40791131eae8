package io.throng.gateway.internal.packing;

import io.throng.gateway.internal.channels.Baselines;
import io.throng.gateway.internal.channels.ChannelGroup;
import io.throng.gateway.internal.learning.Edition;
import io.throng.gateway.internal.learning.Learner;
import io.throng.gateway.internal.metering.Meter;
import io.throng.gateway.internal.mirror.Mirror;
import io.throng.model.Level;
import io.throng.model.internal.bits.BitWriter;
import io.throng.protocol.internal.state.ActorCodecs;
import io.throng.protocol.internal.state.GroupCodec;
import org.jspecify.annotations.Nullable;

/** Writes the next version of a client's group of channels, in the form that {@link GroupCodec} describes. */
public final class GroupEncoder {

    private final Mirror mirror;
    private final Level level;
    private final Meter meter;
    private final UpdateCache cache;
    private final BitWriter out = new BitWriter();

    public GroupEncoder(Mirror mirror, ActorCodecs codecs, Level level, Meter meter, Learner learner) {
        this.mirror = mirror;
        this.level = level;
        this.meter = meter;
        cache = new UpdateCache(mirror, level, codecs.of(level), learner);
    }

    /** Returns the bunch, valid until the next call, or null if the client already has everything in the group. */
    @Nullable
    BitWriter encode(int index, ChannelGroup group, @Nullable Edition edition) {
        if (group.active == 0) {
            return null;
        }
        int version = group.nextVersion;
        int newerBack = Baselines.newerBack(group.baselines, version, GroupCodec.HISTORY);
        int newerTick = newerBack == 0 ? -1 : group.sentTick(version - newerBack);
        long newerPresence = newerBack == 0 ? 0 : group.sentPresence(version - newerBack);
        long inNewer = held(group, newerPresence, newerTick);
        int olderBack = Baselines.olderBack(group.baselines, version, GroupCodec.HISTORY);
        int olderTick = group.sentTick(version - olderBack);
        // A new channel gets one update even if nothing changed: the client may have shown a later, coarser value. And
        // a client knows that an actor has stopped only from two versions that are the same.
        if (inNewer == group.active && olderBack != 0 && !changedSince(group, olderTick)) {
            return null;
        }
        long inBoth = 0;
        if (olderBack != 0
                && mirror.lanes().remembers(olderTick)
                && mirror.lanes().remembers(newerTick)) {
            inBoth = inNewer & held(group, group.sentPresence(version - olderBack), olderTick);
            group.young &= ~inBoth;
            cache.select(newerTick, olderTick, Edition.tableOf(edition));
        } else {
            olderBack = 0;
        }
        GroupCodec.writeHeader(
                out.clear(),
                index,
                version,
                newerBack,
                olderBack,
                Edition.placeOf(edition),
                group.active ^ newerPresence);
        cache.append(out, group, inBoth, inNewer, newerTick);
        if (meter.onBunch(level, out.byteLength())) {
            meter.breakdown().onGroup(group, inBoth, inNewer, newerTick, olderTick, Edition.tableOf(edition));
        }
        group.onSent(mirror.tick());
        return out;
    }

    /** The active channels that a baseline holds. Only the young need checking one by one. */
    private static long held(ChannelGroup group, long presence, int tick) {
        long held = group.active & presence;
        for (long rest = held & group.young; rest != 0; rest &= rest - 1) {
            int channel = Long.numberOfTrailingZeros(rest);
            if (!GroupCodec.holds(presence, tick, channel, group.openedTicks[channel])) {
                held ^= 1L << channel;
            }
        }
        return held;
    }

    private boolean changedSince(ChannelGroup group, int tick) {
        int[] changedTicks = cache.changedTicks();
        for (long rest = group.active; rest != 0; rest &= rest - 1) {
            if (changedTicks[group.slots[Long.numberOfTrailingZeros(rest)]] > tick) {
                return true;
            }
        }
        return false;
    }
}
