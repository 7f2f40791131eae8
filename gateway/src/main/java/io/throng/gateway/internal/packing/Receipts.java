package io.throng.gateway.internal.packing;

import io.throng.model.Level;
import io.throng.model.internal.types.Levels;

/**
 * A <em>receipt</em> names a page's version, or a run of blocks in a frame, in one long. The link hands it back when the packet is
 * acknowledged or lost.
 */
final class Receipts {
    private static final int FORM_BITS = 8;
    private static final int LEVEL_BITS = 2;

    private Receipts() {}

    static long of(Level level, int unit, int form, int version) {
        return (long) ((unit << FORM_BITS | form) << LEVEL_BITS | Levels.index(level)) << 32 | version;
    }

    static boolean isOf(long receipt, Level level) {
        return ((int) (receipt >>> 32) & ((1 << LEVEL_BITS) - 1)) == Levels.index(level);
    }

    /** A page, or the first of a run of blocks. */
    static int unit(long receipt) {
        return (int) (receipt >>> (32 + LEVEL_BITS + FORM_BITS));
    }

    /** A page's form, or how many blocks the run has. */
    static int form(long receipt) {
        return (int) (receipt >>> (32 + LEVEL_BITS)) & ((1 << FORM_BITS) - 1);
    }

    /** A page's version, or a block's frame. */
    static int version(long receipt) {
        return (int) receipt;
    }
}
