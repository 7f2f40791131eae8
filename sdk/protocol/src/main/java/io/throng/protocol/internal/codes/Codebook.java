package io.throng.protocol.internal.codes;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.MalformedException;
import io.throng.base.internal.memory.Prefetch;
import java.util.Arrays;

/** A binary tree of pairs for each context, with the odds at each branch. It never changes once it is read. */
public final class Codebook {
    public static final int MAX_BYTES = 64 * 1024;
    public static final int MAX_DEPTH = 16;

    static final int GAP_ORDER = 4;

    /** The chance of a 0 at a branch whose children are equally likely. The less likely child always comes first. */
    static final int EVEN = 1 << (RangeEncoder.PROBABILITY_BITS - 1);

    static final Codebook EMPTY = new Codebook(new BitReader().wrap(new byte[1]));

    /** Takes each leaf. A code's first bit is its lowest. */
    interface Leaves {
        void accept(int context, int symbol, int code, int length);
    }

    // A branch is two entries. Each is the index of another branch, or the complement of a symbol.
    private int[] nodes = new int[64];
    private byte[] chancesOfZero = new byte[32];
    private int size;

    /**
     * Open addressing. Each entry is a context plus one in its high half, and the root of that tree in its low half.
     */
    private final long[] roots;

    /** @throws MalformedException if it is not a whole codebook within the limits */
    public Codebook(BitReader in) {
        BitReader.below(in.remainingBits() / 8, MAX_BYTES + 1, "the size of a codebook");
        long[] found = new long[16];
        int count = 0;
        for (int context = -1; in.readBit(); count++) {
            int gap = BitReader.below(in.readGolomb(GAP_ORDER), 1 << Symbols.CONTEXT_BITS, "a context");
            context = BitReader.below(context + 1 + gap, 1 << Symbols.CONTEXT_BITS, "a context");
            found = count < found.length ? found : Arrays.copyOf(found, 2 * count);
            found[count] = (context + 1L) << 32 | readBranch(in, 1);
        }
        roots = new long[2 * Integer.highestOneBit(count + count / 2 + 1)];
        for (int i = 0; i < count; i++) {
            roots[place((int) (found[i] >>> 32) - 1)] = found[i];
        }
    }

    /** Reads the whole codebook in order, which costs less than a few dozen cache misses. See {@link Prefetch}. */
    long prefetch() {
        long sum = 0;
        for (int i = 0; i < size; i += 16) {
            sum += nodes[i] + chancesOfZero[i >> 1];
        }
        for (int i = 0; i < roots.length; i += 8) {
            sum += roots[i];
        }
        return sum;
    }

    /** At least the number of leaves. */
    int size() {
        return size;
    }

    void forEachLeaf(Leaves leaves) {
        for (long root : roots) {
            if (root != 0) {
                visit((int) (root >>> 32) - 1, (int) root, 0, 0, leaves);
            }
        }
    }

    private void visit(int context, int node, int code, int length, Leaves leaves) {
        if (node < 0) {
            leaves.accept(context, ~node, code, length);
        } else {
            visit(context, nodes[node], code, length + 1, leaves);
            visit(context, nodes[node + 1], code | 1 << length, length + 1, leaves);
        }
    }

    /**
     * The root of a context's tree, or the escape if it has none. A node is a branch's index, or the complement of a
     * symbol.
     */
    int root(int context) {
        long root = roots[place(context)];
        return root == 0 ? ~Symbols.ESCAPE : (int) root;
    }

    int child(int branch, int bit) {
        return nodes[branch + bit];
    }

    /** In 64ths. */
    int chanceOfZero(int branch) {
        return chancesOfZero[branch >> 1];
    }

    private int place(int context) {
        int at = (context * 0x9E3779B1) >>> Integer.numberOfLeadingZeros(roots.length - 1);
        while (roots[at] != 0 && roots[at] >>> 32 != context + 1) {
            at = (at + 1) & (roots.length - 1);
        }
        return at;
    }

    private int readBranch(BitReader in, int depth) {
        BitReader.below(depth, MAX_DEPTH + 1, "the length of a code");
        int branch = size;
        size += 2;
        if (size > nodes.length) {
            nodes = Arrays.copyOf(nodes, 2 * size);
            chancesOfZero = Arrays.copyOf(chancesOfZero, size);
        }
        chancesOfZero[branch >> 1] = (byte) (EVEN - BitReader.below(in.readGolomb(0), EVEN, "a branch's skew"));
        for (int side = 0; side < 2; side++) {
            int child = in.readBit() ? readBranch(in, depth + 1) : ~readLeaf(in);
            nodes[branch + side] = child;
        }
        return branch;
    }

    private static int readLeaf(BitReader in) {
        if (in.readBit()) {
            return Symbols.ESCAPE;
        }
        int symbol = Symbols.of(in.readSigned(1), in.readSigned(1));
        if (symbol == Symbols.ESCAPE) {
            throw new MalformedException("a codebook has a pair that is too large");
        }
        return symbol;
    }
}
