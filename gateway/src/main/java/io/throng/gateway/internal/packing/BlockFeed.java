package io.throng.gateway.internal.packing;

import static io.throng.base.internal.memory.Hot.Job.FRAME;

import io.throng.base.internal.bits.BitWriter;
import io.throng.base.internal.memory.Hot;
import io.throng.base.internal.memory.Prefetch;
import io.throng.gateway.internal.channels.BlockReceipts;
import io.throng.gateway.internal.channels.ChannelTable;
import io.throng.gateway.internal.counters.GatewayCounter;
import io.throng.gateway.internal.encoding.ChannelEncoder;
import io.throng.model.Level;
import io.throng.protocol.internal.packet.PacketWriter;
import io.throng.protocol.internal.packet.Packets;
import io.throng.protocol.internal.state.StateBunches;

/** Sends one client the frames of its foreground or its midground. A lost frame is never sent again, since the next replaces it. */
final class BlockFeed {
    /** A level may save up this many seconds of its byte limit, beyond what it earns between two frames. */
    private static final double BURST_SECONDS = 0.1;

    /**
     * When a frame does not fit, the same blocks go first for this many frames. Those blocks then have baselines and shrink, which
     * makes room for the others. Rotating on every frame would leave every block without baselines.
     */
    private static final int FRAMES_BEFORE_ROTATING = 8;

    /** Consecutive blocks share a bunch until it has this many bytes, which keeps it easy to fit in a packet. */
    private static final int RUN_BYTES = 300;

    /**
     * While all of a client's blocks are moving, only one frame in this many checks whether a block has stopped. Every stride above 1
     * is a multiple of this number.
     */
    private static final int FRAMES_BETWEEN_REST_CHECKS = 4;

    /** A receipt for a run of no blocks. */
    private static final long NO_BLOCKS = 0;

    private static final double NEW_SAMPLE_WEIGHT = 0.25;
    private static final double USUAL_BYTES_PER_ROW = 0.5;
    private static final double FORGETTING_PER_FRAME = 0.02;

    private final PackingContext shared;
    private final ChannelEncoder encoder;

    @Hot(FRAME)
    private final ChannelTable channels;

    @Hot(FRAME)
    private final BlockReceipts receipts;

    private final int rateHz;
    private long earlierReceipt = NO_BLOCKS;
    private long lastReceipt = NO_BLOCKS;
    private double creditBytes;
    private double bytesPerRow = USUAL_BYTES_PER_ROW;
    private int rows;
    private int firstBlock;
    private int shortFrames;
    private boolean hasRestingBlock;

    // The present run: consecutive blocks that are in the shared bunch and not yet in a packet.
    private int runStart;
    private int runBlocks;

    /** How many frames were due up to the last one that was counted, or 0 before the first. */
    private long framesDue;

    BlockFeed(PackingContext shared, ChannelEncoder encoder, ChannelTable channels) {
        this.shared = shared;
        this.encoder = encoder;
        this.channels = channels;
        receipts = new BlockReceipts(encoder.frames, channels.expectedBlocks());
        rateHz = shared.settings.of(encoder.level).rateHz();
    }

    /** The level's demand at its full rate, for its active channels or for {@code leastRows} actors if that is more. */
    int bytesPerSecond(int leastRows) {
        return (int) (bytesPerRow * Math.max(rows, leastRows) * rateHz);
    }

    void earn(int bytesPerSecond, int stride, double seconds) {
        creditBytes = Math.min(
                creditBytes + bytesPerSecond * seconds,
                bytesPerSecond * (BURST_SECONDS + Math.max(seconds, (double) stride / rateHz)));
    }

    /**
     * Writes this pass's frame, if it has one that is on the stride.
     *
     * @param growth how many times larger the stride makes an update
     */
    void write(PacketWriter out, Budget budget, int stride, double growth) {
        if (!encoder.frames.isFresh() || encoder.frames.newest() % stride != 0) {
            return;
        }
        applyReceipts();
        int blocks = channels.blocks();
        receipts.fit(blocks);
        int sampledBytes = 0;
        int sampledRows = 0;
        int served = 0;
        int firstUnsent = -1;
        rows = 0;
        boolean checksRest = hasRestingBlock || encoder.frames.newest() % FRAMES_BETWEEN_REST_CHECKS == 0;
        hasRestingBlock = false;
        for (int i = 0; i < blocks; i++) {
            int block = firstBlock + i < blocks ? firstBlock + i : firstBlock + i - blocks;
            long active = channels.active(block);
            rows += Long.bitCount(active);
            if (active == 0 || (checksRest && BlockWriter.isAtRest(encoder, channels, receipts, block))) {
                hasRestingBlock |= active != 0;
                sampledRows += Long.bitCount(active);
                served++;
            } else if (creditBytes > 0 && budget.allowsFrame(out, encoder.level)) {
                int bytes = writeBlock(out, block);
                sampledBytes += shared.blocks.wasAllDeltas(active) ? bytes : 0;
                sampledRows += shared.blocks.wasAllDeltas(active) ? Long.bitCount(active) : 0;
                served++;
            } else if (firstUnsent < 0) {
                firstUnsent = block;
            }
        }
        endRun(out);
        if (sampledRows > 0) {
            bytesPerRow += (sampledBytes / growth / sampledRows - bytesPerRow) * NEW_SAMPLE_WEIGHT;
        } else if (bytesPerRow > USUAL_BYTES_PER_ROW) {
            // A slowed level seldom yields a sample. Without this decay, one high estimate would keep the level slow
            // for ever.
            bytesPerRow += (USUAL_BYTES_PER_ROW - bytesPerRow) * FORGETTING_PER_FRAME * stride;
        }
        if (firstUnsent >= 0 && firstUnsent != firstBlock && (shortFrames += stride) >= FRAMES_BEFORE_ROTATING) {
            shortFrames = 0;
            firstBlock = firstUnsent;
        }
        count(blocks, served);
    }

    /** Call it in place of {@link #write} while the level is paused for this client. This pass's refreshes count as missed. */
    void skip() {
        if (encoder.frames.isFresh()) {
            count(channels.blocks(), 0);
        }
    }

    /** See {@link Prefetch}. */
    long prefetch() {
        return encoder.frames.isFresh() ? receipts.prefetch() : 0;
    }

    /** The two newest receipts are applied only at the level's next frame, which reads the same memory anyway. */
    void onDelivered(long receipt) {
        apply(earlierReceipt);
        earlierReceipt = lastReceipt;
        lastReceipt = receipt;
    }

    private void applyReceipts() {
        apply(earlierReceipt);
        apply(lastReceipt);
        earlierReceipt = NO_BLOCKS;
        lastReceipt = NO_BLOCKS;
    }

    private void apply(long receipt) {
        for (int i = 0; i < Receipts.form(receipt); i++) {
            receipts.onDelivered(Receipts.unit(receipt) + i, Receipts.version(receipt));
        }
    }

    /** Returns the bytes that the block takes. */
    private int writeBlock(PacketWriter out, int block) {
        BitWriter bunch = shared.bunch;
        if (block != runStart + runBlocks || bunch.byteLength() >= RUN_BYTES) {
            endRun(out);
        }
        if (runBlocks++ == 0) {
            runStart = block;
            bunch.clear();
        }
        int before = bunch.byteLength();
        bunch.writeBit(true);
        shared.blocks.write(bunch, encoder, channels, receipts, block, encoder.frames.tick(encoder.frames.newest()));
        receipts.onSent(block, channels.active(block));
        int bytes = bunch.byteLength() - before + (before == 0 ? Packets.BUNCH_HEADER_BYTES : 0);
        creditBytes -= bytes;
        return bytes;
    }

    private void endRun(PacketWriter out) {
        if (runBlocks > 0) {
            shared.bunch.writeBit(false);
            out.writeUnreliable(
                    StateBunches.kind(encoder.level),
                    shared.bunch.array(),
                    shared.bunch.byteLength(),
                    Receipts.of(encoder.level, runStart, runBlocks, encoder.frames.newest()));
            runBlocks = 0;
        }
    }

    private void count(int blocks, int served) {
        long dueByNow = Math.max(framesDue + 1, framesDueByNow());
        long due = (framesDue == 0 ? 1 : dueByNow - framesDue) * blocks;
        framesDue = dueByNow;
        shared.meter.onRefreshes(encoder.level, due, served);
        shared.counters.add(
                encoder.level == Level.FOREGROUND
                        ? GatewayCounter.FOREGROUND_TURNS_SKIPPED
                        : GatewayCounter.MIDGROUND_TURNS_SKIPPED,
                due - served);
    }

    /** How many frames a gateway that was never late would have taken. */
    private long framesDueByNow() {
        int tickHz = shared.settings.tickHz();
        return ((long) shared.encoders.ticks() * rateHz + tickHz - rateHz) / tickHz;
    }
}
