package io.throng.gateway.internal.packing;

import io.throng.base.internal.bits.BitWriter;
import io.throng.base.internal.memory.Prefetch;
import io.throng.gateway.internal.channels.ChannelTable;
import io.throng.gateway.internal.channels.GroupReceipts;
import io.throng.gateway.internal.encoding.ChannelEncoder;
import io.throng.gateway.internal.learning.Edition;
import io.throng.gateway.internal.metering.Meter;
import io.throng.protocol.internal.codes.Codebooks;
import io.throng.protocol.internal.state.GroupCodec;

/** Puts a client's group of channels together from a level's encoded updates, in the form that {@link GroupCodec} describes. */
final class GroupWriter {
    private final Meter meter;

    // The group in hand.
    private final int[] deltaSlots = new int[GroupCodec.CHANNELS];
    private long deltas;
    private long inNewerAlone;
    private int newerTick;

    GroupWriter(Meter meter) {
        this.meter = meter;
    }

    /** Whether the client has everything in the group, and has seen it stop. Only two versions that are the same show that. */
    static boolean isAtRest(ChannelEncoder encoder, ChannelTable channels, GroupReceipts receipts, int group) {
        long active = channels.active(group);
        int secondTick = receipts.secondTick(group);
        int[] changedTicks = encoder.changedTicks();
        for (long rest = active; rest != 0; rest &= rest - 1) {
            if (changedTicks[channels.firstSlot(group, rest)] > secondTick) {
                return false;
            }
        }
        // A new channel gets one update even if nothing changed, since the client may have shown a later, coarser
        // value.
        return channels.openedBefore(group, active & receipts.newestPresence(group), receipts.newestTick(group))
                == active;
    }

    /** Appends the group's version of the newest frame. */
    void write(
            BitWriter out, ChannelEncoder encoder, ChannelTable channels, GroupReceipts receipts, int group, int tick) {
        int bytesBefore = out.byteLength();
        long active = channels.active(group);
        if (encoder.choose(receipts.acknowledged(group))) {
            long inNewer = receipts.presenceIn(group, encoder.newerBack());
            long inBoth = active & inNewer & receipts.presenceIn(group, encoder.olderBack());
            deltas = channels.openedBefore(group, inBoth, encoder.olderTick());
            inNewerAlone = 0;
            GroupCodec.writeHeader(
                    out,
                    group,
                    tick,
                    encoder.newerTick(),
                    encoder.olderTick(),
                    Edition.placeOf(encoder.edition()),
                    active ^ inNewer);
        } else {
            newerTick = receipts.newestTick(group);
            long inNewer = newerTick == GroupCodec.NONE ? 0 : receipts.newestPresence(group);
            deltas = 0;
            inNewerAlone = channels.openedBefore(group, active & inNewer, newerTick);
            GroupCodec.writeHeader(out, group, tick, newerTick, GroupCodec.NONE, Codebooks.NONE, active ^ inNewer);
        }
        writeRows(out, encoder, channels, group, active);
        if (meter.onBunch(encoder.level, out.byteLength() - bytesBefore)) {
            describe(encoder, channels, group, active);
        }
    }

    /** Whether every row of the group just written was a delta, as nearly all are once a client's channels have settled. */
    boolean wasAllDeltas(long active) {
        return deltas == active;
    }

    private void writeRows(BitWriter out, ChannelEncoder encoder, ChannelTable channels, int group, long active) {
        long sum = 0;
        for (long rest = active & ~deltas; rest != 0; rest &= rest - 1) {
            sum += encoder.prefetchAbsolute(channels.firstSlot(group, rest));
        }
        if (deltas != 0) {
            System.arraycopy(channels.slots(), group * GroupCodec.CHANNELS, deltaSlots, 0, GroupCodec.CHANNELS);
            for (long rest = channels.open(group) & ~deltas; rest != 0; rest &= rest - 1) {
                deltaSlots[Long.numberOfTrailingZeros(rest)] = ChannelTable.NO_SLOT;
            }
            // The deltas are written in fours, and the channels that fill the last four add nothing.
            encoder.writeDeltas(out, deltaSlots, (Long.SIZE - Long.numberOfLeadingZeros(deltas) + 3) & ~3);
        }
        Prefetch.keep(sum);
        for (long rest = active & ~deltas; rest != 0; rest &= rest - 1) {
            long channel = Long.lowestOneBit(rest);
            int slot = channels.firstSlot(group, rest);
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

    private void describe(ChannelEncoder encoder, ChannelTable channels, int group, long active) {
        for (long rest = active; rest != 0; rest &= rest - 1) {
            int slot = channels.firstSlot(group, rest);
            if (isUnchanged(encoder, Long.lowestOneBit(rest), slot)) {
                meter.breakdown().onUnchangedRow(slot);
            } else {
                encoder.describe(slot, (deltas & Long.lowestOneBit(rest)) != 0, meter.breakdown());
            }
        }
        meter.breakdown().settle();
    }
}
