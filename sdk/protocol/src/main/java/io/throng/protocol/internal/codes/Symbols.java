package io.throng.protocol.internal.codes;

/**
 * Contexts and symbols as numbers. A symbol stands for one pair. A context's high bits are its family, and its low
 * {@link #DETAIL_BITS} are a detail. A pair that has no code in its context is looked up in the family's general
 * context, and failing that is written in plain bits.
 */
public final class Symbols {
    public static final int DETAIL_BITS = 13;
    public static final int CONTEXT_BITS = 24;
    public static final int SYMBOL_BITS = 14;

    /** The symbol that says "not here", which also stands for every pair too large to have its own. */
    public static final int ESCAPE = 0;

    private static final int GENERAL = (1 << DETAIL_BITS) - 1;
    private static final int HALF_BITS = SYMBOL_BITS / 2;
    private static final int LARGEST = (1 << (HALF_BITS - 1)) - 1;

    private Symbols() {}

    /** The family's general context, which is the one with every bit of the detail set. */
    public static int general(int context) {
        return context | GENERAL;
    }

    public static int of(int first, int second) {
        int outside = ((first + LARGEST) | (LARGEST - first) | (second + LARGEST) | (LARGEST - second)) >> 31;
        return ((first + LARGEST + 1) << HALF_BITS | (second + LARGEST + 1)) & ~outside;
    }

    public static int first(int symbol) {
        return (symbol >> HALF_BITS) - LARGEST - 1;
    }

    public static int second(int symbol) {
        return (symbol & ((1 << HALF_BITS) - 1)) - LARGEST - 1;
    }

    /** The Exp-Golomb order of a pair that is written in plain bits. */
    static int order(int context) {
        return context >> (CONTEXT_BITS - 2) == 0 ? 0 : 1;
    }
}
