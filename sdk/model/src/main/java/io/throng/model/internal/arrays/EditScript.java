package io.throng.model.internal.arrays;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the fewest sets, insertions and removals that turn one list into another, by Ukkonen's algorithm. It takes time in proportion to
 * the lists' length times the number of edits.
 *
 * <p>A <em>diagonal</em> is an index in the new list minus an index in the old. For each count of edits, the search records how far into
 * the old list each diagonal can get.
 */
final class EditScript {
    /** The search's memory grows with the square of this. */
    static final int MAX_EDITS = 256;

    /** In a list of mostly equal elements every diagonal runs far, so the search also gives up after this many matches for each element. */
    private static final int MATCHES_PER_ELEMENT = 16;

    private static final int UNREACHED = -2;

    private final List<byte[]> from;
    private final List<byte[]> to;
    private final List<int[]> furthest = new ArrayList<>();

    private EditScript(List<byte[]> from, List<byte[]> to) {
        this.from = from;
        this.to = to;
    }

    /** The edits in the form of {@link Elements#editsSince}, or null if the search has given up. */
    static byte @Nullable [] between(List<byte[]> from, List<byte[]> to) {
        var script = new EditScript(from, to);
        return (Math.abs(to.size() - from.size()) <= MAX_EDITS && script.search()) ? script.traceBack() : null;
    }

    private boolean search() {
        long matchesLeft = (long) MATCHES_PER_ELEMENT * from.size();
        for (int edits = 0; edits <= MAX_EDITS && matchesLeft >= 0; edits++) {
            int[] row = new int[2 * edits + 1];
            for (int diagonal = -edits; diagonal <= edits; diagonal++) {
                int old = edits == 0 ? 0 : after(bestEdit(edits, diagonal), edits, diagonal);
                while (old >= 0
                        && old < from.size()
                        && old + diagonal < to.size()
                        && Arrays.equals(from.get(old), to.get(old + diagonal))) {
                    old++;
                    matchesLeft--;
                }
                row[edits + diagonal] = old;
            }
            furthest.add(row);
            if (reach(edits, to.size() - from.size()) == from.size()) {
                return true;
            }
        }
        return false;
    }

    private byte[] traceBack() {
        byte[] script = new byte[from.size() + to.size()];
        Arrays.fill(script, Elements.KEPT);
        int start = script.length;
        int diagonal = to.size() - from.size();
        for (int edits = furthest.size() - 1; edits > 0; edits--) {
            byte edit = bestEdit(edits, diagonal);
            start -= reach(edits, diagonal) - after(edit, edits, diagonal);
            script[--start] = edit;
            diagonal = diagonalBefore(edit, diagonal);
        }
        return Arrays.copyOfRange(script, start - reach(0, 0), script.length);
    }

    /** The last edit that takes a diagonal furthest. */
    private byte bestEdit(int edits, int diagonal) {
        int set = after(Elements.SET, edits, diagonal);
        int removed = after(Elements.REMOVED, edits, diagonal);
        int inserted = after(Elements.INSERTED, edits, diagonal);
        return set >= Math.max(removed, inserted)
                ? Elements.SET
                : removed >= inserted ? Elements.REMOVED : Elements.INSERTED;
    }

    /** The index in the old list just after a last edit that ends on this diagonal, or {@link #UNREACHED}. */
    private int after(byte edit, int edits, int diagonal) {
        int old = reach(edits - 1, diagonalBefore(edit, diagonal)) + (edit == Elements.INSERTED ? 0 : 1);
        return (old < 0 || old > from.size() || old + diagonal > to.size()) ? UNREACHED : old;
    }

    private int reach(int edits, int diagonal) {
        return Math.abs(diagonal) > edits ? UNREACHED : furthest.get(edits)[edits + diagonal];
    }

    private static int diagonalBefore(byte edit, int diagonal) {
        return diagonal + (edit == Elements.REMOVED ? 1 : edit == Elements.INSERTED ? -1 : 0);
    }
}
