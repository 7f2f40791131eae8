package io.throng.protocol.internal.codes;

import io.throng.base.internal.bits.BitWriter;
import io.throng.model.internal.values.Shape;
import java.util.Arrays;

/** Writes what {@link Codebook} reads: a Huffman tree for each context. */
public final class CodebookWriter {
    /** No weight may be less than this share of its context's, which keeps codes within {@link Codebook#MAX_DEPTH}. */
    public static final int LEAST_WEIGHT_DIVISOR = 1024;

    private final BitWriter out = new BitWriter();
    private final boolean hasOdds;
    private int lastContext = -1;

    /** @param hasOdds false for a codebook that is used only for prefix codes, whose branches all count as even */
    public CodebookWriter(boolean hasOdds) {
        this.hasOdds = hasOdds;
    }

    /**
     * Adds the tree of a context, which must be greater than the previous context.
     *
     * @param leaves at least two, including the escape. Each is {@code weight << SYMBOL_BITS | symbol}.
     */
    public void add(int context, long[] leaves) {
        Arrays.sort(leaves);
        int count = leaves.length;
        long[] weights = new long[2 * count - 1];
        int[] children = new int[2 * (count - 1)];
        for (int i = 0; i < count; i++) {
            weights[i] = leaves[i] >>> Symbols.SYMBOL_BITS;
        }
        // Branches are made in order of weight, so the lightest node is at the front of the leaves or of the branches.
        for (int i = 0, leaf = 0, branch = count; i < children.length; i++) {
            int parent = count + i / 2;
            children[i] = leaf < count && (branch == parent || weights[leaf] <= weights[branch]) ? leaf++ : branch++;
            weights[parent] += weights[children[i]];
        }
        out.writeBit(true);
        out.writeGolomb(context - lastContext - 1, Codebook.GAP_ORDER);
        lastContext = context;
        writeBranch(count - 2, children, weights, leaves);
    }

    public int byteLength() {
        return out.byteLength();
    }

    public byte[] finish() {
        out.writeBit(false);
        return out.toBytes();
    }

    private void writeBranch(int branch, int[] children, long[] weights, long[] leaves) {
        out.writeGolomb(hasOdds ? skew(weights[children[2 * branch]], weights[leaves.length + branch]) : 0, 0);
        for (int side = 0; side < 2; side++) {
            int child = children[2 * branch + side];
            out.writeBit(child >= leaves.length);
            if (child >= leaves.length) {
                writeBranch(child - leaves.length, children, weights, leaves);
            } else {
                writeLeaf((int) leaves[child] & ((1 << Symbols.SYMBOL_BITS) - 1));
            }
        }
    }

    /** How far below even the chance of the lighter child is, or 0 if saying so would cost more bits than it saved. */
    private static int skew(long lighter, long both) {
        int chance = (int) Math.max(1, (2 * Codebook.EVEN * lighter + both / 2) / both);
        double saved = both
                - lighter * CodeTable.bitsFor(chance)
                - (both - lighter) * CodeTable.bitsFor(2 * Codebook.EVEN - chance);
        return saved > 2 * Shape.bitsFor(Codebook.EVEN - chance) ? Codebook.EVEN - chance : 0;
    }

    private void writeLeaf(int symbol) {
        out.writeBit(symbol == Symbols.ESCAPE);
        if (symbol != Symbols.ESCAPE) {
            out.writeSigned(Symbols.first(symbol), 1);
            out.writeSigned(Symbols.second(symbol), 1);
        }
    }
}
