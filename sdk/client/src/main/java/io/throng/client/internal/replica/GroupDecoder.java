package io.throng.client.internal.replica;

import static java.util.Objects.requireNonNull;

import io.throng.model.internal.bits.BitReader;
import io.throng.model.internal.bits.MalformedException;
import io.throng.protocol.internal.state.ActorCodec;
import io.throng.protocol.internal.state.GroupCodec;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The client's channels at one level. It reads the groups that {@link GroupCodec} describes. */
final class GroupDecoder {
    private static final int RING = GroupCodec.HISTORY - 1;

    private static final class Group {
        final @Nullable Channel[] channels = new Channel[GroupCodec.CHANNELS];
        final int[] ticks = new int[GroupCodec.HISTORY];
        final long[] presence = new long[GroupCodec.HISTORY];
    }

    private final ActorCodec[] codecs;
    private final Consumer<Channel> onUpdate;
    private final GroupCodec header = new GroupCodec();
    private final List<Group> groups = new ArrayList<>();

    /** {@code onUpdate} is told of each open channel that gets a newer row. */
    GroupDecoder(ActorCodec[] codecs, Consumer<Channel> onUpdate) {
        this.codecs = codecs;
        this.onUpdate = onUpdate;
    }

    Channel open(int index, int slot, int type, int tick, int[] row) {
        while (groups.size() <= index / GroupCodec.CHANNELS) {
            groups.add(new Group());
        }
        @Nullable Channel[] channels = groups.get(index / GroupCodec.CHANNELS).channels;
        Channel before = channels[index % GroupCodec.CHANNELS];
        if (before != null && before.slot != Channel.CLOSED) {
            throw new MalformedException("channel " + index + " is opened twice");
        }
        var channel = new Channel(slot, codecs[type], tick, row, before);
        channels[index % GroupCodec.CHANNELS] = channel;
        return channel;
    }

    Channel get(int index) {
        int group = index / GroupCodec.CHANNELS;
        Channel channel = group < groups.size() ? groups.get(group).channels[index % GroupCodec.CHANNELS] : null;
        if (channel == null || channel.slot == Channel.CLOSED) {
            throw new MalformedException("channel " + index + " is not open");
        }
        return channel;
    }

    void forEachOpen(Consumer<Channel> action) {
        for (Group group : groups) {
            for (Channel channel : group.channels) {
                if (channel != null && channel.slot != Channel.CLOSED) {
                    action.accept(channel);
                }
            }
        }
    }

    /** Returns false, having changed nothing, if the bunch came too late to decode. */
    boolean read(int tick, BitReader in) {
        header.readHeader(in);
        Group group = groups.get(BitReader.below(header.group, groups.size(), "a group"));
        int index = header.version;
        int newer = (index - header.newerBack) & RING;
        int older = (index - header.olderBack) & RING;
        // With no baseline these are the version's own place, which must be older too.
        if (group.ticks[index] >= tick || group.ticks[newer] >= tick || group.ticks[older] >= tick) {
            return false;
        }
        long inNewer = header.newerBack == 0 ? 0 : group.presence[newer];
        long inOlder = header.olderBack == 0 ? 0 : group.presence[older];
        long present = inNewer ^ header.toggled;
        for (long rest = present; rest != 0; rest &= rest - 1) {
            Channel channel = group.channels[Long.numberOfTrailingZeros(rest)];
            if (channel == null || channel.openedTick >= tick) {
                return false;
            }
        }
        int ratio = ActorCodec.ratio(tick, group.ticks[newer], group.ticks[older]);
        for (long rest = present; rest != 0; rest &= rest - 1) {
            int bit = Long.numberOfTrailingZeros(rest);
            Channel channel = requireNonNull(group.channels[bit]);
            int[] rows = channel.rows;
            int at = channel.at(index);
            boolean hasNewer = GroupCodec.holds(inNewer, group.ticks[newer], bit, channel.openedTick);
            if (hasNewer && GroupCodec.holds(inOlder, group.ticks[older], bit, channel.openedTick)) {
                channel.codec.readDelta(in, rows, at, rows, channel.at(newer), rows, channel.at(older), ratio);
            } else if (in.readBit()) {
                channel.codec.readAbsolute(in, rows, at);
            } else {
                int baseline = hasNewer ? channel.at(newer) : channel.openingAt();
                channel.codec.readDelta(in, rows, at, rows, baseline, rows, baseline, ActorCodec.NO_PREDICTION);
            }
            if (tick > channel.newestTick && channel.slot != Channel.CLOSED) {
                channel.newestTick = tick;
                channel.newestAt = at;
                onUpdate.accept(channel);
            }
        }
        group.ticks[index] = tick;
        group.presence[index] = present;
        return true;
    }
}
