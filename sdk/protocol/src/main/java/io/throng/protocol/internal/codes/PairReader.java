package io.throng.protocol.internal.codes;

import io.throng.base.internal.bits.BitReader;
import org.jspecify.annotations.Nullable;

/**
 * Reads the pairs of one bunch with a {@link Codebook}. In a block each branch of a tree is one plain bit, so that a gateway
 * can join shared codes together. A page is the same for every client, so its branches are range coded.
 */
public final class PairReader {
    /** The pair last read. */
    public int first;

    public int second;

    private final @Nullable RangeDecoder range;
    private Codebook book = Codebook.EMPTY;

    private PairReader(@Nullable RangeDecoder range) {
        this.range = range;
    }

    public static PairReader forPrefixCodes() {
        return new PairReader(null);
    }

    public static PairReader forRangeCodes() {
        return new PairReader(new RangeDecoder());
    }

    /** Starts on the bunch that {@code in} is reading. */
    public PairReader begin(Codebook codebook, BitReader in) {
        book = codebook;
        if (range != null) {
            in.showAll(range::wrap);
        }
        return this;
    }

    /** Reads a pair into {@link #first} and {@link #second}. */
    public void read(BitReader in, int context) {
        int symbol = walk(in, context);
        if (symbol == Symbols.ESCAPE) {
            symbol = walk(in, Symbols.general(context));
        }
        if (symbol == Symbols.ESCAPE) {
            first = in.readSigned(Symbols.order(context));
            second = in.readSigned(Symbols.order(context));
        } else {
            first = Symbols.first(symbol);
            second = Symbols.second(symbol);
        }
    }

    private int walk(BitReader in, int context) {
        int node = book.root(context);
        if (range != null) {
            while (node >= 0) {
                node = book.child(node, range.decode(book.chanceOfZero(node)));
            }
            return ~node;
        }
        int bits = (int) in.peek();
        int length = 0;
        while (node >= 0) {
            node = book.child(node, bits >>> length++ & 1);
        }
        in.skip(length);
        return ~node;
    }
}
