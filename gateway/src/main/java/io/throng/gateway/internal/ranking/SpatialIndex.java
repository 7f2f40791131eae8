package io.throng.gateway.internal.ranking;

import java.util.Arrays;

/**
 * Points sorted into a grid whose lines are quantiles of the crowd, so that the cells hold about equal numbers however the crowd is
 * spread. The index is never updated, only rebuilt.
 */
public final class SpatialIndex {
    private static final int MAX_CELLS_PER_AXIS = 128;
    private static final int SAMPLES = 512;
    private static final int INTS_PER_POINT = 4;

    private final int maxOnOneSpot;
    private final int[] columnLines = new int[MAX_CELLS_PER_AXIS];
    private final int[] rowLines = new int[MAX_CELLS_PER_AXIS];
    private final int[] sample = new int[SAMPLES];
    private final int[] cellStarts = new int[MAX_CELLS_PER_AXIS * MAX_CELLS_PER_AXIS + 2];
    // Each point is x, y, z and its slot.
    private int[] added = {};
    private int[] sorted = {};
    private int[] cells = {};
    private int count;
    private int side = 1;

    /** No ranking needs more than {@code maxOnOneSpot} points, so a larger pile at one exact position is cut down to that many. */
    public SpatialIndex(int maxOnOneSpot) {
        this.maxOnOneSpot = maxOnOneSpot;
    }

    public void clear(int capacity) {
        count = 0;
        if (cells.length < capacity) {
            added = new int[capacity * INTS_PER_POINT];
            sorted = new int[capacity * INTS_PER_POINT];
            cells = new int[capacity];
        }
    }

    public void add(int slot, int x, int y, int z) {
        int at = count++ * INTS_PER_POINT;
        added[at] = x;
        added[at + 1] = y;
        added[at + 2] = z;
        added[at + 3] = slot;
    }

    public void build() {
        side = Math.min(MAX_CELLS_PER_AXIS, Integer.highestOneBit(1 + (int) Math.sqrt(count / 2.0)));
        chooseLines(columnLines, 0);
        chooseLines(rowLines, 1);
        int cellCount = side * side;
        Arrays.fill(cellStarts, 0, cellCount + 2, 0);
        for (int i = 0; i < count; i++) {
            cells[i] =
                    band(rowLines, added[i * INTS_PER_POINT + 1]) * side + band(columnLines, added[i * INTS_PER_POINT]);
            cellStarts[cells[i] + 2]++;
        }
        boolean hasPile = false;
        for (int cell = 0; cell < cellCount; cell++) {
            hasPile |= cellStarts[cell + 2] > maxOnOneSpot;
            cellStarts[cell + 2] += cellStarts[cell + 1];
        }
        for (int i = 0; i < count; i++) {
            copy(added, i, cellStarts[cells[i] + 1]++);
        }
        if (hasPile) {
            trimPiles(cellCount);
        }
    }

    int count() {
        return count;
    }

    /** Lists the points within {@code radius} with their squared distances, from index {@code first} on, and returns where they end. */
    int collect(int x, int y, int z, double radius, int[] slots, float[] squares, int first) {
        float limit = (float) (radius * radius);
        int firstColumn = band(columnLines, (int) Math.floor(x - radius));
        int lastColumn = band(columnLines, (int) Math.ceil(x + radius));
        int lastRow = band(rowLines, (int) Math.ceil(y + radius));
        int seen = first;
        for (int row = band(rowLines, (int) Math.floor(y - radius)); row <= lastRow; row++) {
            int end = cellStarts[row * side + lastColumn + 1] * INTS_PER_POINT;
            for (int at = cellStarts[row * side + firstColumn] * INTS_PER_POINT; at < end; at += INTS_PER_POINT) {
                float dx = (float) (sorted[at] - x);
                float dy = (float) (sorted[at + 1] - y);
                float dz = (float) (sorted[at + 2] - z);
                float square = dx * dx + dy * dy + dz * dz;
                slots[seen] = sorted[at + 3];
                squares[seen++] = square;
            }
        }
        // Each store in this loop depends on the point before, so the slow arithmetic has a loop of its own above.
        int found = first;
        for (int i = first; i < seen; i++) {
            float square = squares[i];
            slots[found] = slots[i];
            squares[found] = square;
            // Keeps the point if it is within the radius. A branch here would be mispredicted for every third point.
            found += ~Float.floatToRawIntBits(limit - square) >>> 31;
        }
        return found;
    }

    private void chooseLines(int[] lines, int axis) {
        int samples = Math.min(SAMPLES, count);
        for (int i = 0; i < samples; i++) {
            sample[i] = added[(int) ((long) i * count / samples) * INTS_PER_POINT + axis];
        }
        Arrays.sort(sample, 0, samples);
        for (int line = 1; line < side; line++) {
            lines[line] = sample[line * samples / side];
        }
    }

    /** The column or row that holds a coordinate: the last one whose line is not above it. This is a binary search without branches. */
    private int band(int[] lines, int coordinate) {
        int band = 0;
        for (int step = side >> 1; step > 0; step >>= 1) {
            band += step & (int) ~(((long) coordinate - lines[band + step]) >> 63);
        }
        return band;
    }

    private void trimPiles(int cellCount) {
        int kept = 0;
        for (int cell = 0; cell < cellCount; cell++) {
            int start = cellStarts[cell];
            int end = cellStarts[cell + 1];
            cellStarts[cell] = kept;
            int pile = end - start > maxOnOneSpot ? commonest(start, end) * INTS_PER_POINT : -1;
            int[] spot = pile < 0 ? null : Arrays.copyOfRange(sorted, pile, pile + 3);
            for (int i = start, onSpot = 0; i < end; i++) {
                if (spot == null
                        || !Arrays.equals(sorted, i * INTS_PER_POINT, i * INTS_PER_POINT + 3, spot, 0, 3)
                        || onSpot++ < maxOnOneSpot) {
                    copy(sorted, i, kept++);
                }
            }
        }
        cellStarts[cellCount] = kept;
        count = kept;
    }

    /** A point at the position that over half of these points share, if there is one (the Boyer-Moore majority vote). */
    private int commonest(int start, int end) {
        int leader = start;
        for (int i = start, lead = 0; i < end; i++) {
            leader = lead == 0 ? i : leader;
            lead += Arrays.equals(
                            sorted,
                            i * INTS_PER_POINT,
                            i * INTS_PER_POINT + 3,
                            sorted,
                            leader * INTS_PER_POINT,
                            leader * INTS_PER_POINT + 3)
                    ? 1
                    : -1;
        }
        return leader;
    }

    private void copy(int[] source, int from, int to) {
        for (int i = 0; i < INTS_PER_POINT; i++) {
            sorted[to * INTS_PER_POINT + i] = source[from * INTS_PER_POINT + i];
        }
    }
}
