package io.throng.protocol.internal.codes;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.base.internal.memory.Prefetch;
import java.util.stream.IntStream;

/** The encoder's view of a {@link Codebook}: a hash table that gives the code for a context and a pair. */
public final class CodeTable {
    private static final int CODE_BITS = Codebook.MAX_DEPTH + BitWriter.COUNT_BITS;
    private static final long CODE_MASK = (1L << CODE_BITS) - 1;
    private static final double[] BITS_BY_CHANCE = IntStream.range(0, 2 * Codebook.EVEN)
            .mapToDouble(chance -> RangeEncoder.PROBABILITY_BITS - Math.log(chance) / Math.log(2))
            .toArray();

    /**
     * Open addressing. Each entry is a context and a symbol in its high bits, and their {@link Codes packed} code
     * below.
     */
    private final long[] entries;

    private final int hashShift;
    private final Codebook book;

    public CodeTable(byte[] codebook) {
        book = new Codebook(new BitReader().wrap(codebook));
        // A quarter full at most, so that nearly every entry is in its own place or the next.
        entries = new long[4 * Integer.highestOneBit(book.size() + 1)];
        hashShift = Long.numberOfLeadingZeros(entries.length - 1);
        book.forEachLeaf((context, symbol, code, length) -> {
            long key = key(context, symbol);
            entries[place(key)] = key << CODE_BITS | (long) code << BitWriter.COUNT_BITS | length;
        });
    }

    /** Reads the whole table in order, before a run of lookups. See {@link Prefetch}. */
    public long prefetch() {
        long sum = book.prefetch();
        for (int i = 0; i < entries.length; i += 8) {
            sum += entries[i];
        }
        return sum;
    }

    public Codebook book() {
        return book;
    }

    /** Writes a pair as a prefix code. */
    public void write(BitWriter out, int context, int first, int second) {
        long code = pack(0, context, first, second);
        if (Codes.fits(code)) {
            out.writeCode(code);
            return;
        }
        // Only a pair that escapes from both trees, and is written in plain bits, can be too long to pack.
        code = Codes.join(find(context, Symbols.ESCAPE), find(Symbols.general(context), Symbols.ESCAPE));
        out.writeCode(code);
        out.writeSigned(first, Symbols.order(context));
        out.writeSigned(second, Symbols.order(context));
    }

    /** Range codes the path to a pair's leaf. A pair that has no leaf is then written to {@code out} in plain bits. */
    public void encode(RangeEncoder range, BitWriter out, int context, int first, int second) {
        int symbol = Symbols.of(first, second);
        if (!descend(range, context, symbol) && !descend(range, Symbols.general(context), symbol)) {
            out.writeSigned(first, Symbols.order(context));
            out.writeSigned(second, Symbols.order(context));
        }
    }

    /** The bits that {@link #encode} spends on a pair. In a codebook without odds, {@link #write} spends the same. */
    public double cost(int context, int first, int second) {
        int symbol = Symbols.of(first, second);
        double bits = costOfPath(context, symbol);
        if (!hasLeaf(context, symbol)) {
            bits += costOfPath(Symbols.general(context), symbol);
            if (!hasLeaf(Symbols.general(context), symbol)) {
                int order = Symbols.order(context);
                bits += (Codes.signed(first, order) & BitWriter.COUNT_MASK)
                        + (Codes.signed(second, order) & BitWriter.COUNT_MASK);
            }
        }
        return bits;
    }

    /** The bits that a choice costs, given its chance in 64ths. */
    static double bitsFor(int chance) {
        return BITS_BY_CHANCE[chance];
    }

    /** Appends a pair's bits to {@link Codes packed} ones. */
    public long pack(long packed, int context, int first, int second) {
        int symbol = Symbols.of(first, second);
        long code = symbol == Symbols.ESCAPE ? 0 : find(context, symbol);
        return Codes.join(packed, code != 0 ? code : escape(context, symbol, first, second));
    }

    /**
     * The packed code of a pair, if the pair is in its own context's tree and within one place of its hash. Otherwise
     * 0, and the caller must use {@link #pack}. This method has no branch, so the processor overlaps the lookups of
     * successive actors.
     */
    public long findQuickly(int context, int first, int second) {
        int symbol = Symbols.of(first, second);
        long key = key(context, symbol);
        int at = hash(key);
        long own = entries[at];
        long next = entries[(at + 1) & (entries.length - 1)];
        long found =
                (own & (((own >>> CODE_BITS ^ key) - 1) >> 63)) | (next & (((next >>> CODE_BITS ^ key) - 1) >> 63));
        return found & CODE_MASK & (-symbol >> 31);
    }

    /** Encodes the path to the symbol's leaf and returns true, or the path to the escape and returns false. */
    private boolean descend(RangeEncoder range, int context, int symbol) {
        long path = path(context, symbol);
        int node = book.root(context);
        for (; node >= 0; path >>>= 1) {
            range.encode((int) path & 1, book.chanceOfZero(node));
            node = book.child(node, (int) path & 1);
        }
        return ~node != Symbols.ESCAPE;
    }

    private double costOfPath(int context, int symbol) {
        double bits = 0;
        long path = path(context, symbol);
        for (int node = book.root(context); node >= 0; node = book.child(node, (int) path & 1), path >>>= 1) {
            bits += bitsFor((path & 1) == 0 ? book.chanceOfZero(node) : 2 * Codebook.EVEN - book.chanceOfZero(node));
        }
        return bits;
    }

    private boolean hasLeaf(int context, int symbol) {
        return symbol != Symbols.ESCAPE && find(context, symbol) != 0;
    }

    /** The branches to take to the symbol's leaf, or else to the escape, with the first in the lowest bit. */
    private long path(int context, int symbol) {
        long code = find(context, symbol);
        return (code != 0 ? code : find(context, Symbols.ESCAPE)) >>> BitWriter.COUNT_BITS;
    }

    private long escape(int context, int symbol, int first, int second) {
        int general = Symbols.general(context);
        long code = symbol == Symbols.ESCAPE ? 0 : find(general, symbol);
        if (code == 0) {
            int order = Symbols.order(context);
            code = Codes.join(
                    Codes.join(find(general, Symbols.ESCAPE), Codes.signed(first, order)), Codes.signed(second, order));
        }
        return Codes.join(find(context, Symbols.ESCAPE), code);
    }

    /** The symbol's packed code in that context, or 0, which is the empty code, if it has no leaf there. */
    private long find(int context, int symbol) {
        return entries[place(key(context, symbol))] & CODE_MASK;
    }

    private int place(long key) {
        int at = hash(key);
        while (entries[at] >>> CODE_BITS != key && entries[at] != 0) {
            at = (at + 1) & (entries.length - 1);
        }
        return at;
    }

    private int hash(long key) {
        return (int) ((key * 0x9E3779B97F4A7C15L) >>> hashShift);
    }

    private static long key(int context, int symbol) {
        return (long) context << Symbols.SYMBOL_BITS | symbol;
    }
}
