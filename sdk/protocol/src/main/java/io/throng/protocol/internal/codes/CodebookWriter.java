package io.throng.protocol.internal.codes;

import io.throng.model.internal.bits.BitWriter;
import java.util.Arrays;

/** Writes what {@link Codebook} reads: a Huffman tree for each context. */
public final class CodebookWriter {
    /** No weight may be less than this share of its context's, which keeps codes within {@link Codebook#MAX_DEPTH}. */
    public static final int LEAST_WEIGHT_DIVISOR = 1024;

    private final BitWriter out = new BitWriter();
    private int lastContext = -1;

    /**
     * Adds a context above the last, and returns the sum of each leaf's weight times the length of its code.
     *
     * @param leaves at least two, the escape among them, each a weight above {@link Symbols#SYMBOL_BITS} of symbol
     */
    public long add(int context, long[] leaves) {
        Arrays.sort(leaves);
        int count = leaves.length;
        long[] weights = new long[2 * count - 1];
        int[] children = new int[2 * (count - 1)];
        for (int i = 0; i < count; i++) {
            weights[i] = leaves[i] >>> Symbols.SYMBOL_BITS;
        }
        // Branches are made in order of weight, so the lightest node is at the front of the leaves or of the branches.
        long bits = 0;
        for (int i = 0, leaf = 0, branch = count; i < children.length; i++) {
            int parent = count + i / 2;
            children[i] = leaf < count && (branch == parent || weights[leaf] <= weights[branch]) ? leaf++ : branch++;
            weights[parent] += weights[children[i]];
            bits += weights[children[i]];
        }
        out.writeBit(true);
        out.writeGolomb(context - lastContext - 1, Codebook.GAP_ORDER);
        lastContext = context;
        writeBranch(count - 2, children, leaves);
        return bits;
    }

    public int byteLength() {
        return out.byteLength();
    }

    public byte[] finish() {
        out.writeBit(false);
        return out.toBytes();
    }

    private void writeBranch(int branch, int[] children, long[] leaves) {
        for (int side = 0; side < 2; side++) {
            int child = children[2 * branch + side];
            out.writeBit(child >= leaves.length);
            if (child >= leaves.length) {
                writeBranch(child - leaves.length, children, leaves);
            } else {
                writeLeaf((int) leaves[child] & ((1 << Symbols.SYMBOL_BITS) - 1));
            }
        }
    }

    private void writeLeaf(int symbol) {
        out.writeBit(symbol == Symbols.ESCAPE);
        if (symbol != Symbols.ESCAPE) {
            out.writeSigned(Symbols.first(symbol), 1);
            out.writeSigned(Symbols.second(symbol), 1);
        }
    }
}
