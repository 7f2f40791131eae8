package io.throng.gateway.internal.packing;

import io.throng.gateway.internal.channels.ChannelTable;
import io.throng.gateway.internal.channels.GroupReceipts;
import io.throng.gateway.internal.encoding.ChannelEncoder;
import io.throng.gateway.internal.learning.Edition;
import io.throng.gateway.internal.metering.Meter;
import io.throng.model.internal.bits.BitWriter;
import io.throng.model.internal.memory.Prefetch;
import io.throng.protocol.internal.codes.Codebooks;
import io.throng.protocol.internal.state.GroupCodec;

/** Puts a client's group of channels together from a level's encoded updates, in the form that {@link GroupCodec} describes. */
final class GroupWriter {
    private final Meter meter;

    // The group in hand.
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

    /** Writes each run of deltas at once, and the rows between them one by one. */
    private void writeRows(BitWriter out, ChannelEncoder encoder, ChannelTable channels, int group, long active) {
        long sum = 0;
        for (long rest = active & ~deltas; rest != 0; rest &= rest - 1) {
            sum += encoder.prefetchAbsolute(channels.firstSlot(group, rest));
        }
        Prefetch.keep(sum);
        int first = group * GroupCodec.CHANNELS;
        int from = first;
        for (long rest = channels.open(group) & ~deltas; rest != 0; rest &= rest - 1) {
            int at = first + Long.numberOfTrailingZeros(rest);
            long channel = Long.lowestOneBit(rest);
            if (deltas != 0) {
                encoder.writeDeltas(out, channels.slots(), from, at);
            }
            from = at + 1;
            if ((active & channel) != 0) {
                int slot = channels.slots()[at];
                boolean isUnchanged = isUnchanged(encoder, channel, slot);
                if ((inNewerAlone & channel) != 0) {
                    out.writeBit(!isUnchanged);
                }
                if (!isUnchanged) {
                    encoder.writeAbsolute(out, slot);
                }
            }
        }
        if (deltas != 0) {
            // The deltas are written in fours, and the free channels that fill the last four add nothing.
            int end = first + Long.SIZE - Long.numberOfLeadingZeros(channels.open(group));
            int padded = end + ((from - end) & 3);
            encoder.writeDeltas(out, channels.slots(), from, padded <= first + GroupCodec.CHANNELS ? padded : end);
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
