package io.throng.protocol.internal.codes;

import io.throng.model.internal.bits.BitReader;
import io.throng.model.internal.bits.MalformedException;
import java.util.Arrays;

/** A binary tree for each context, as a client reads and uses them. One thread. */
public final class Codebook {
    public static final int MAX_BYTES = 64 * 1024;
    public static final int MAX_DEPTH = 16;

    static final int GAP_ORDER = 4;

    /** The pair last read. */
    public int first;

    public int second;

    /** Takes each leaf. A code's first bit is its lowest. */
    interface Leaves {
        void accept(int context, int symbol, int code, int length);
    }

    // A branch is two entries. Each is the index of another branch, or the complement of a symbol.
    private int[] nodes = new int[64];
    private int size;

    /** Open addressing: one more than a context, above its root. */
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

    /** See {@link Prefetch}. A game's frame leaves none of it in the cache, and each pair is several dependent reads. */
    long prefetch() {
        long sum = 0;
        for (int i = 0; i < size; i += 16) {
            sum += nodes[i];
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

    /** A context that has no tree escapes without a bit. */
    private int walk(BitReader in, int context) {
        long root = roots[place(context)];
        if (root == 0) {
            return Symbols.ESCAPE;
        }
        int bits = (int) in.peek();
        int node = (int) root;
        int length = 0;
        do {
            node = nodes[node + (bits >>> length++ & 1)];
        } while (node >= 0);
        in.skip(length);
        return ~node;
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
        nodes = size <= nodes.length ? nodes : Arrays.copyOf(nodes, 2 * size);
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
