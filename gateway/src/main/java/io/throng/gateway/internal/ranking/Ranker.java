package io.throng.gateway.internal.ranking;

/**
 * Chooses a viewer's nearest actors for the foreground, and the next nearest for the midground. An actor that already
 * holds a place counts as a tenth nearer and wins ties, so that nobody flickers across a boundary. One serves every
 * client of a gateway in turn.
 */
public final class Ranker {
    /** Marks on a slot that the caller sets: its level now, or that it takes no place. */
    public static final int MIDGROUND = 1;

    public static final int FOREGROUND = 2;
    public static final int EXEMPT = 4;

    private static final float HOLDER_BIAS = 0.81f;
    private static final double RADIUS_MARGIN = 1.03;
    private static final int KEY_BITS = 28;
    private static final int UNRANKED = 3 << KEY_BITS;

    private final SpatialIndex index;
    private final int foregroundPlaces;
    private final int places;
    private final Selection selection = new Selection();
    private int[] slots = {};
    private float[] squares = {};
    private int[] keys = {};
    private final int[] nearest;
    private int count;
    private int foregroundCount;
    private double radius;
    private double foregroundRadius;

    public Ranker(SpatialIndex index, int foregroundPlaces, int midgroundPlaces) {
        this.index = index;
        this.foregroundPlaces = foregroundPlaces;
        places = foregroundPlaces + midgroundPlaces;
        nearest = new int[places + 1];
    }

    /**
     * Ranks from a point.
     *
     * @param lastRadius what {@link #radius} was for this viewer last time, as a first guess
     * @param marks by slot
     * @param exempt at least how many slots are marked {@link #EXEMPT}
     */
    public void rank(int x, int y, int z, double lastRadius, byte[] marks, int exempt) {
        if (slots.length <= index.count()) {
            slots = new int[2 * index.count() + 1];
            squares = new float[slots.length];
            keys = new int[slots.length];
        }
        double reach = Math.max(1, lastRadius * RADIUS_MARGIN / Math.sqrt(HOLDER_BIAS));
        count = index.within(x, y, z, reach, slots, squares);
        while (count < Math.min(places + exempt, index.count())) {
            reach *= count < places / 4 ? 2 : 1.25;
            count = index.within(x, y, z, reach, slots, squares);
        }
        float scale = (float) ((1 << KEY_BITS) / (reach * reach));

        int threshold = choose(marks, MIDGROUND | FOREGROUND, places, scale);
        radius = Math.sqrt(Math.max(0, threshold) / 2.0 / scale);
        int kept = 0;
        for (int i = 0, ties = selection.ties(); i < count; i++) {
            slots[kept] = slots[i];
            squares[kept] = squares[i];
            kept += keys[i] == threshold ? (ties-- > 0 ? 1 : 0) : (keys[i] - threshold) >>> 31;
        }
        count = kept;

        threshold = choose(marks, FOREGROUND, foregroundPlaces, scale);
        foregroundRadius = Math.sqrt(Math.max(0, threshold) / 2.0 / scale);
        foregroundCount = 0;
        for (int i = 0, ties = selection.ties(), back = count; i < count; i++) {
            boolean isNear = keys[i] < threshold || (keys[i] == threshold && ties-- > 0);
            nearest[isNear ? foregroundCount++ : --back] = slots[i];
        }
    }

    /** The chosen slots: the foreground's first, then the midground's. */
    public int[] chosen() {
        return nearest;
    }

    public int count() {
        return count;
    }

    public int foregroundCount() {
        return foregroundCount;
    }

    /** About how far the furthest of the chosen is. */
    public double radius() {
        return radius;
    }

    public double foregroundRadius() {
        return foregroundRadius;
    }

    /** Fills in the keys, and returns the greatest that gets one of {@code wanted} places, or -1 if none does. */
    private int choose(byte[] marks, int holderMarks, int wanted, float scale) {
        int ranked = count;
        for (int i = 0; i < count; i++) {
            int mark = marks[slots[i]];
            int newcomer = ((mark & holderMarks) - 1) >>> 31;
            keys[i] = (int) (squares[i] * scale * (HOLDER_BIAS + newcomer * (1 - HOLDER_BIAS))) << 1 | newcomer;
            if ((mark & EXEMPT) != 0) {
                keys[i] = UNRANKED;
                ranked--;
            }
        }
        int taken = Math.min(wanted, ranked);
        return taken == 0 ? -1 : selection.threshold(keys, count, taken, UNRANKED);
    }
}
