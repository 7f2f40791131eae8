package io.throng.gateway.internal.ranking;

import java.util.Arrays;

/**
 * Points sorted into a grid whose lines are quantiles of the crowd, so cells hold about the same number however it
 * bunches up or strays. It is rebuilt from nothing for each tick.
 */
public final class SpatialIndex {
    private static final int MAX_CELLS_PER_AXIS = 128;
    private static final int SAMPLES = 512;
    private static final int FIELDS = 4;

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

    /** Nobody wants more than {@code maxOnOneSpot} points, so a larger pile on one exact spot is cut down to that. */
    public SpatialIndex(int maxOnOneSpot) {
        this.maxOnOneSpot = maxOnOneSpot;
    }

    public void clear(int capacity) {
        count = 0;
        if (cells.length < capacity) {
            added = new int[capacity * FIELDS];
            sorted = new int[capacity * FIELDS];
            cells = new int[capacity];
        }
    }

    public void add(int slot, int x, int y, int z) {
        int at = count++ * FIELDS;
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
            cells[i] = band(rowLines, added[i * FIELDS + 1]) * side + band(columnLines, added[i * FIELDS]);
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

    /** Lists the points within {@code radius} with their squared distances, and returns how many. */
    int collect(int x, int y, int z, double radius, int[] slots, float[] squares) {
        float limit = (float) (radius * radius);
        int firstColumn = band(columnLines, (int) Math.floor(x - radius));
        int lastColumn = band(columnLines, (int) Math.ceil(x + radius));
        int lastRow = band(rowLines, (int) Math.ceil(y + radius));
        int seen = 0;
        for (int row = band(rowLines, (int) Math.floor(y - radius)); row <= lastRow; row++) {
            int end = cellStarts[row * side + lastColumn + 1] * FIELDS;
            for (int at = cellStarts[row * side + firstColumn] * FIELDS; at < end; at += FIELDS) {
                float dx = (float) (sorted[at] - x);
                float dy = (float) (sorted[at + 1] - y);
                float dz = (float) (sorted[at + 2] - z);
                float square = dx * dx + dy * dy + dz * dz;
                slots[seen] = sorted[at + 3];
                squares[seen++] = square;
            }
        }
        // Each place that this loop stores to depends on the point before, so the slow arithmetic is kept out of it.
        int found = 0;
        for (int i = 0; i < seen; i++) {
            float square = squares[i];
            slots[found] = slots[i];
            squares[found] = square;
            // Kept if inside. A branch here would be mispredicted for every third point.
            found += ~Float.floatToRawIntBits(limit - square) >>> 31;
        }
        return found;
    }

    private void chooseLines(int[] lines, int axis) {
        int samples = Math.min(SAMPLES, count);
        for (int i = 0; i < samples; i++) {
            sample[i] = added[(int) ((long) i * count / samples) * FIELDS + axis];
        }
        Arrays.sort(sample, 0, samples);
        for (int transport = 1; transport < side; transport++) {
            lines[transport] = sample[transport * samples / side];
        }
    }

    /** The last band whose line is not above the coordinate. */
    private int band(int[] lines, int coordinate) {
        int band = 0;
        for (int tickEvents = side >> 1; tickEvents > 0; tickEvents >>= 1) {
            band += tickEvents & (int) ~(((long) coordinate - lines[band + tickEvents]) >> 63);
        }
        return band;
    }

    private void trimPiles(int cellCount) {
        int kept = 0;
        for (int cell = 0; cell < cellCount; cell++) {
            int start = cellStarts[cell];
            int end = cellStarts[cell + 1];
            cellStarts[cell] = kept;
            int pile = end - start > maxOnOneSpot ? commonest(start, end) * FIELDS : -1;
            int[] spot = pile < 0 ? null : Arrays.copyOfRange(sorted, pile, pile + 3);
            for (int i = start, onSpot = 0; i < end; i++) {
                if (spot == null
                        || !Arrays.equals(sorted, i * FIELDS, i * FIELDS + 3, spot, 0, 3)
                        || onSpot++ < maxOnOneSpot) {
                    copy(sorted, i, kept++);
                }
            }
        }
        cellStarts[cellCount] = kept;
        count = kept;
    }

    /** A point on the spot that most of these share, if there is such a spot (a majority vote). */
    private int commonest(int start, int end) {
        int leader = start;
        for (int i = start, lead = 0; i < end; i++) {
            leader = lead == 0 ? i : leader;
            lead += Arrays.equals(sorted, i * FIELDS, i * FIELDS + 3, sorted, leader * FIELDS, leader * FIELDS + 3)
                    ? 1
                    : -1;
        }
        return leader;
    }

    private void copy(int[] source, int from, int to) {
        for (int field = 0; field < FIELDS; field++) {
            sorted[to * FIELDS + field] = source[from * FIELDS + field];
        }
    }
}
