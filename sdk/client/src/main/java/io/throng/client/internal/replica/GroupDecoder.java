package io.throng.client.internal.replica;

import static java.util.Objects.requireNonNull;

import io.throng.model.Level;
import io.throng.model.internal.bits.BitReader;
import io.throng.model.internal.bits.MalformedException;
import io.throng.model.internal.memory.Prefetch;
import io.throng.protocol.internal.codes.Codebook;
import io.throng.protocol.internal.codes.Codebooks;
import io.throng.protocol.internal.state.ActorCodec;
import io.throng.protocol.internal.state.ActorCodecs;
import io.throng.protocol.internal.state.GroupCodec;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The client's channels at one level. It reads the groups that {@link GroupCodec} describes. */
final class GroupDecoder {
    private static final int RING = GroupCodec.HISTORY - 1;

    private static final int OPENING = GroupCodec.HISTORY;

    private static final class Group {
        final @Nullable Channel[] channels = new Channel[GroupCodec.CHANNELS];
        final int[] ticks = new int[GroupCodec.HISTORY];
        final long[] presence = new long[GroupCodec.HISTORY];
        /** A row for each channel in each version, and last in its opening. */
        final int[] rows;

        Group(int stride) {
            rows = new int[(OPENING + 1) * GroupCodec.CHANNELS * stride];
        }
    }

    final Codebooks books = new Codebooks();

    private final ActorCodec[] codecs;
    private final Level level;
    private final int stride;
    private final ReplicaStats stats;
    private final GroupCodec header = new GroupCodec();
    private final @Nullable Group[] groups = new Group[GroupCodec.MAX_GROUPS];

    GroupDecoder(ActorCodecs codecs, Level level, ReplicaStats stats) {
        this.codecs = codecs.of(level);
        this.level = level;
        this.stats = stats;
        stride = Math.max(1, codecs.maxLanes(level));
    }

    Channel open(int index, ReplicaActor actor, int tick, int[] row) {
        Group group = groups[index / GroupCodec.CHANNELS];
        if (group == null) {
            group = new Group(stride);
            groups[index / GroupCodec.CHANNELS] = group;
        }
        int bit = index % GroupCodec.CHANNELS;
        Channel before = group.channels[bit];
        if (before != null && before.isOpen) {
            throw new MalformedException("channel " + index + " is opened twice");
        }
        var channel = new Channel(actor, codecs[actor.typeId()], tick, group.rows, at(OPENING, bit));
        System.arraycopy(row, 0, group.rows, at(OPENING, bit), channel.codec.lanes());
        group.channels[bit] = channel;
        return channel;
    }

    Channel get(int index) {
        Group group = groups[index / GroupCodec.CHANNELS];
        Channel channel = group == null ? null : group.channels[index % GroupCodec.CHANNELS];
        if (channel == null || !channel.isOpen) {
            throw new MalformedException("channel " + index + " is not open");
        }
        return channel;
    }

    void forEachOpen(Consumer<Channel> action) {
        for (Group group : groups) {
            if (group == null) {
                continue;
            }
            for (Channel channel : group.channels) {
                if (channel != null && channel.isOpen) {
                    action.accept(channel);
                }
            }
        }
    }

    /** Returns false, having changed nothing, if the bunch came too late to decode. */
    boolean read(int tick, BitReader in) {
        header.readHeader(in);
        Group group = groups[header.group];
        if (group == null) {
            throw new MalformedException("group " + header.group + " has never had a channel");
        }
        int index = header.version;
        int newer = (index - header.newerBack) & RING;
        int older = (index - header.olderBack) & RING;
        // With no baseline these are the version's own place, which must be older too.
        if (group.ticks[index] >= tick
                || group.ticks[newer] >= tick
                || group.ticks[older] >= tick
                || !books.serves(header.place, tick)) {
            return false;
        }
        long inNewer = header.newerBack == 0 ? 0 : group.presence[newer];
        long inOlder = header.olderBack == 0 ? 0 : group.presence[older];
        long present = inNewer ^ header.toggled;
        long prefetched = 0;
        for (long rest = present; rest != 0; rest &= rest - 1) {
            Channel channel = group.channels[Long.numberOfTrailingZeros(rest)];
            if (channel == null || channel.openedTick >= tick) {
                return false;
            }
            prefetched += channel.actor.prefetch();
        }
        Prefetch.keep(prefetched);
        Codebook book = books.at(header.place, tick);
        int ratio = ActorCodec.ratio(tick, group.ticks[newer], group.ticks[older]);
        for (long rest = present; rest != 0; rest &= rest - 1) {
            int bit = Long.numberOfTrailingZeros(rest);
            Channel channel = requireNonNull(group.channels[bit]);
            int[] rows = channel.rows;
            int at = at(index, bit);
            boolean hasNewer = GroupCodec.holds(inNewer, group.ticks[newer], bit, channel.openedTick);
            if (hasNewer && GroupCodec.holds(inOlder, group.ticks[older], bit, channel.openedTick)) {
                channel.codec.readDelta(in, rows, at, rows, at(newer, bit), rows, at(older, bit), ratio, book);
            } else if (in.readBit()) {
                channel.codec.readAbsolute(in, rows, at);
            } else {
                int baseline = at(hasNewer ? newer : OPENING, bit);
                channel.codec.readDelta(in, rows, at, rows, baseline, rows, baseline, ActorCodec.NO_PREDICTION, null);
            }
            if (tick > channel.newestTick && channel.isOpen) {
                channel.newestTick = tick;
                channel.newestAt = at;
                if (channel.actor.level() == level) {
                    channel.show();
                    stats.onUpdate(channel.codec, level);
                }
            }
        }
        group.ticks[index] = tick;
        group.presence[index] = present;
        return true;
    }

    private int at(int versionIndex, int channel) {
        return (versionIndex * GroupCodec.CHANNELS + channel) * stride;
    }
}
