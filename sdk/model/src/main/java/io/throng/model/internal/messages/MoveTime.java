package io.throng.model.internal.messages;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;

/**
 * The end of a write that holds a movement, which says when the client made the move.
 *
 * <p>A <em>stamp</em> is the client's own clock in quarters of a millisecond, and wraps after about 8 s. The engine uses only the
 * differences between stamps, so the two clocks need not agree.
 *
 * <p>It is mutable so that the engine can {@link #read} every move into one instance. Whoever is passed one must not keep it.
 */
public final class MoveTime {
    public static final int NO_STAMP = -1;
    public static final int NOT_CHOSEN = -1;
    public static final int STAMP_BITS = 15;

    private static final int STAMP_MASK = (1 << STAMP_BITS) - 1;
    private static final long STAMP_NS = 250_000;

    private int stamp;
    private int spareMs;
    private double viewTime;

    public MoveTime(int stamp, int spareMs, double viewTime) {
        this.stamp = stamp;
        this.spareMs = spareMs;
        this.viewTime = viewTime;
    }

    public static int stampOf(long timeNs) {
        return (int) Math.floorDiv(timeNs, STAMP_NS) & STAMP_MASK;
    }

    /** The time from one stamp to another, which is negative if {@code to} is the earlier. */
    public static long betweenNs(int from, int to) {
        return ((to - from) << -STAMP_BITS >> -STAMP_BITS) * STAMP_NS;
    }

    public static int plus(int stamp, long durationNs) {
        return (stamp + stampOf(durationNs)) & STAMP_MASK;
    }

    /** When the game made the move, or {@link #NO_STAMP}. */
    public int stamp() {
        return stamp;
    }

    /**
     * {@link #NOT_CHOSEN}, unless the game moves several times a tick and its client chose this move for a deadline. Then it is how much
     * older the chosen move would have been if the game's frames had fallen at the worst moments.
     */
    public int spareMs() {
        return spareMs;
    }

    /** The game time at which the client saw the bases that it steps on and off, or NaN if the write names no parent. */
    public double viewTime() {
        return viewTime;
    }

    public boolean wantsDeadline() {
        return spareMs != NOT_CHOSEN;
    }

    public void write(BitWriter out) {
        out.writeInt(stamp, STAMP_BITS);
        out.writeBit(wantsDeadline());
        if (wantsDeadline()) {
            out.writeInt(Math.min(255, spareMs), 8);
        }
        if (!Double.isNaN(viewTime)) {
            Messages.writeViewTime(out, viewTime);
        }
    }

    /** A simple client may end its write with the values. {@code now} is the present game time. */
    public MoveTime read(BitReader in, boolean hasParent, double now) {
        boolean hasStamp = in.remainingBits() > STAMP_BITS;
        stamp = hasStamp ? in.readInt(STAMP_BITS) : NO_STAMP;
        spareMs = (hasStamp && in.readBit() && in.remainingBits() >= 8) ? in.readInt(8) : NOT_CHOSEN;
        viewTime = hasParent && in.remainingBits() >= Integer.SIZE ? Messages.readViewTime(in, now) : Double.NaN;
        return this;
    }
}
