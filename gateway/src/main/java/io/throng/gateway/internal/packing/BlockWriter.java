package io.throng.gateway.internal.packing;

import io.throng.base.internal.bits.BitWriter;
import io.throng.base.internal.memory.Prefetch;
import io.throng.gateway.internal.channels.BlockReceipts;
import io.throng.gateway.internal.channels.ChannelTable;
import io.throng.gateway.internal.encoding.ChannelEncoder;
import io.throng.gateway.internal.learning.CodebookVersion;
import io.throng.gateway.internal.metering.Meter;
import io.throng.protocol.internal.codes.Codebooks;
import io.throng.protocol.internal.state.BlockCodec;

/** Puts a client's block of channels together from a level's encoded updates, in the form that {@link BlockCodec} describes. */
final class BlockWriter {
    private final Meter meter;

    // The block being written. Its channels get a delta against two baselines if they can. If the client has only one
    // baseline, the channels in it (inNewerAlone) get a bit that says whether an absolute row follows.
    private final int[] deltaSlots = new int[BlockCodec.CHANNELS];
    private long deltas;
    private long inNewerAlone;
    private int newerTick;

    BlockWriter(Meter meter) {
        this.meter = meter;
    }

    /**
     * Whether the block need not be sent: the client has its present values, and has seen its actors stop. A client sees that only
     * from two acknowledged frames with equal values.
     */
    static boolean isAtRest(ChannelEncoder encoder, ChannelTable channels, BlockReceipts receipts, int block) {
        long active = channels.active(block);
        int secondTick = receipts.secondTick(block);
        int[] changedTicks = encoder.changedTicks();
        for (long rest = active; rest != 0; rest &= rest - 1) {
            if (changedTicks[channels.firstSlot(block, rest)] > secondTick) {
                return false;
            }
        }
        // A new channel gets one update even if nothing changed, since the client may have shown a later, coarser
        // value.
        return channels.openedBefore(block, active & receipts.newestPresence(block), receipts.newestTick(block))
                == active;
    }

    /** Appends the block's version of the newest frame. */
    void write(
            BitWriter out, ChannelEncoder encoder, ChannelTable channels, BlockReceipts receipts, int block, int tick) {
        int bytesBefore = out.byteLength();
        long active = channels.active(block);
        if (encoder.choose(receipts.acknowledged(block))) {
            long inNewer = receipts.presenceIn(block, encoder.newerBack());
            long inBoth = active & inNewer & receipts.presenceIn(block, encoder.olderBack());
            deltas = channels.openedBefore(block, inBoth, encoder.olderTick());
            inNewerAlone = 0;
            BlockCodec.writeHeader(
                    out,
                    block,
                    tick,
                    encoder.newerTick(),
                    encoder.olderTick(),
                    CodebookVersion.placeOf(encoder.codebook()),
                    active ^ inNewer);
        } else {
            newerTick = receipts.newestTick(block);
            long inNewer = newerTick == BlockCodec.NONE ? 0 : receipts.newestPresence(block);
            deltas = 0;
            inNewerAlone = channels.openedBefore(block, active & inNewer, newerTick);
            BlockCodec.writeHeader(out, block, tick, newerTick, BlockCodec.NONE, Codebooks.NONE, active ^ inNewer);
        }
        writeRows(out, encoder, channels, block, active);
        if (meter.onBunch(encoder.level, out.byteLength() - bytesBefore)) {
            describe(encoder, channels, block, active);
        }
    }

    /** Whether every row of the block just written was a delta, as nearly all are once a client's channels have settled. */
    boolean wasAllDeltas(long active) {
        return deltas == active;
    }

    private void writeRows(BitWriter out, ChannelEncoder encoder, ChannelTable channels, int block, long active) {
        long sum = 0;
        for (long rest = active & ~deltas; rest != 0; rest &= rest - 1) {
            sum += encoder.prefetchAbsolute(channels.firstSlot(block, rest));
        }
        if (deltas != 0) {
            System.arraycopy(channels.slots(), block * BlockCodec.CHANNELS, deltaSlots, 0, BlockCodec.CHANNELS);
            for (long rest = channels.open(block) & ~deltas; rest != 0; rest &= rest - 1) {
                deltaSlots[Long.numberOfTrailingZeros(rest)] = ChannelTable.NO_SLOT;
            }
            // The deltas are written in fours, and the channels that fill the last four add nothing.
            encoder.writeDeltas(out, deltaSlots, (Long.SIZE - Long.numberOfLeadingZeros(deltas) + 3) & ~3);
        }
        Prefetch.keep(sum);
        for (long rest = active & ~deltas; rest != 0; rest &= rest - 1) {
            long channel = Long.lowestOneBit(rest);
            int slot = channels.firstSlot(block, rest);
            boolean isUnchanged = isUnchanged(encoder, channel, slot);
            if ((inNewerAlone & channel) != 0) {
                out.writeBit(!isUnchanged);
            }
            if (!isUnchanged) {
                encoder.writeAbsolute(out, slot);
            }
        }
    }

    private boolean isUnchanged(ChannelEncoder encoder, long channel, int slot) {
        return (inNewerAlone & channel) != 0 && encoder.changedTicks()[slot] <= newerTick;
    }

    private void describe(ChannelEncoder encoder, ChannelTable channels, int block, long active) {
        for (long rest = active; rest != 0; rest &= rest - 1) {
            int slot = channels.firstSlot(block, rest);
            if (isUnchanged(encoder, Long.lowestOneBit(rest), slot)) {
                meter.breakdown().onUnchangedRow(slot);
            } else {
                encoder.describe(slot, (deltas & Long.lowestOneBit(rest)) != 0, meter.breakdown());
            }
        }
        meter.breakdown().endSample();
    }
}
