package io.throng.client.internal.replica;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.MalformedException;
import io.throng.base.internal.memory.Prefetch;
import io.throng.model.Level;
import io.throng.protocol.internal.codes.Codebook;
import io.throng.protocol.internal.codes.Codebooks;
import io.throng.protocol.internal.codes.PairReader;
import io.throng.protocol.internal.state.ActorCodec;
import io.throng.protocol.internal.state.ActorCodecs;
import io.throng.protocol.internal.state.Baselines;
import io.throng.protocol.internal.state.BlockCodec;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Holds the client's channels at one level, and decodes their blocks. {@link BlockCodec} describes the format. */
final class BlockDecoder {

    /** A block's rows at one tick, and which channels have one. */
    private static final class Version {
        final int[] rows;
        int tick = BlockCodec.NONE;
        long present;

        Version(int stride) {
            rows = new int[BlockCodec.CHANNELS * stride];
        }

        /**
         * Whether this version has a row for the channel's present actor. A row from before the channel opened is
         * another actor's.
         */
        boolean holds(int bit, Channel channel) {
            return (present >>> bit & 1) != 0 && channel.openedTick < tick;
        }
    }

    private static final class Block {
        final @Nullable Channel[] channels = new Channel[BlockCodec.CHANNELS];

        /** The most recent decoded versions, oldest first. */
        final List<Version> versions = new ArrayList<>();
    }

    final Codebooks books = new Codebooks();

    private final ActorCodec[] codecs;
    private final Level level;
    private final int stride;
    private final ReplicaStats stats;
    private final BlockCodec header = new BlockCodec();
    private final Baselines baselines = new Baselines();
    private final PairReader pairs = PairReader.forPrefixCodes();
    private final Version none = new Version(0);
    private final @Nullable Block[] blocks = new Block[BlockCodec.MAX_BLOCKS];

    BlockDecoder(ActorCodecs codecs, Level level, ReplicaStats stats) {
        this.codecs = codecs.of(level);
        this.level = level;
        this.stats = stats;
        stride = Math.max(1, codecs.maxFields(level));
    }

    Channel open(int index, ReplicaActor actor, int tick, int[] row) {
        Block block = blocks[index / BlockCodec.CHANNELS];
        if (block == null) {
            block = new Block();
            blocks[index / BlockCodec.CHANNELS] = block;
        }
        var channel = new Channel(actor, codecs[actor.typeId()], tick, row);
        block.channels[index % BlockCodec.CHANNELS] = channel;
        return channel;
    }

    boolean isOpen(int index) {
        Block block = blocks[index / BlockCodec.CHANNELS];
        Channel channel = block == null ? null : block.channels[index % BlockCodec.CHANNELS];
        return channel != null && channel.isOpen;
    }

    Channel get(int index) {
        if (!isOpen(index)) {
            throw new MalformedException("channel " + index + " is not open");
        }
        return requireNonNull(
                requireNonNull(blocks[index / BlockCodec.CHANNELS]).channels[index % BlockCodec.CHANNELS]);
    }

    void forEachOpen(Consumer<Channel> action) {
        for (Block block : blocks) {
            if (block == null) {
                continue;
            }
            for (Channel channel : block.channels) {
                if (channel != null && channel.isOpen) {
                    action.accept(channel);
                }
            }
        }
    }

    /**
     * Returns false if a block cannot be decoded, as when its baseline is missing. Blocks have no lengths, so the rest
     * of the bunch is then unreadable too.
     */
    boolean read(int tick, BitReader in) {
        while (in.readBit()) {
            if (!readBlock(tick, in)) {
                return false;
            }
        }
        return true;
    }

    private boolean readBlock(int tick, BitReader in) {
        header.readHeader(in, tick);
        Block block = blocks[header.block];
        if (block == null) {
            throw new MalformedException("block " + header.block + " has never had a channel");
        }
        Version newer = find(block, header.newerTick);
        Version older = find(block, header.olderTick);
        int size = block.versions.size();
        if (newer == null
                || older == null
                || find(block, tick) != null
                || (size >= BlockCodec.HISTORY && tick < block.versions.get(size - BlockCodec.HISTORY).tick)
                || !books.serves(header.place, tick)) {
            return false;
        }
        long present = newer.present ^ header.toggled;
        long prefetched = 0;
        for (long rest = present; rest != 0; rest &= rest - 1) {
            Channel channel = block.channels[Long.numberOfTrailingZeros(rest)];
            if (channel == null || channel.openedTick >= tick) {
                return false;
            }
            prefetched += channel.actor.prefetch() + channel.row.length;
        }
        Prefetch.keep(prefetched);
        Version version = size > BlockCodec.HISTORY ? block.versions.remove(0) : new Version(stride);
        version.tick = tick;
        version.present = present;
        readRows(in, block, version, newer, older);
        int place = block.versions.size();
        while (place > 0 && block.versions.get(place - 1).tick > tick) {
            place--;
        }
        block.versions.add(place, version);
        return true;
    }

    private void readRows(BitReader in, Block block, Version version, Version newer, Version older) {
        Codebook book = books.at(header.place, version.tick);
        PairReader codes = book == null ? null : pairs.begin(book, in);
        baselines.set(version.tick, newer.tick, newer.rows, older.tick, older.rows);
        long others = version.present;
        for (long rest = version.present; rest != 0; rest &= rest - 1) {
            int bit = Long.numberOfTrailingZeros(rest);
            Channel channel = requireNonNull(block.channels[bit]);
            if (newer.holds(bit, channel) && older.holds(bit, channel)) {
                others ^= 1L << bit;
                channel.codec.readDelta(in, version.rows, bit * stride, baselines, codes);
                report(channel, version, bit * stride);
            }
        }
        for (long rest = others; rest != 0; rest &= rest - 1) {
            int bit = Long.numberOfTrailingZeros(rest);
            int at = bit * stride;
            Channel channel = requireNonNull(block.channels[bit]);
            if (newer.holds(bit, channel) && older.tick == BlockCodec.NONE && !in.readBit()) {
                System.arraycopy(newer.rows, at, version.rows, at, stride);
            } else {
                channel.codec.readAbsolute(in, version.rows, at);
            }
            report(channel, version, at);
        }
    }

    /** Stores a row as its channel's newest, unless the channel has closed or already has a later row. */
    private void report(Channel channel, Version version, int at) {
        if (version.tick > channel.newestTick && channel.isOpen) {
            channel.newestTick = version.tick;
            System.arraycopy(version.rows, at, channel.row, 0, channel.row.length);
            if (channel.actor.level() == level) {
                channel.show();
                stats.onUpdate(channel.codec, level);
            }
        }
    }

    /**
     * Returns null unless the version is among the newest {@link BlockCodec#HISTORY}. The list keeps one more, only as
     * a buffer to reuse.
     */
    private @Nullable Version find(Block block, int tick) {
        if (tick == BlockCodec.NONE) {
            return none;
        }
        int size = block.versions.size();
        for (int i = size - 1; i >= Math.max(0, size - BlockCodec.HISTORY) && block.versions.get(i).tick >= tick; i--) {
            if (block.versions.get(i).tick == tick) {
                return block.versions.get(i);
            }
        }
        return null;
    }
}
