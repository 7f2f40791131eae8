package io.throng.gateway.internal.channels;

/**
 * The last two versions of a unit that one client has acknowledged, packed in a long. Versions count up from 0.
 *
 * <p>Per-client state is cold by the time its tick comes round, and a cache miss costs as much as encoding several
 * actors. That is why this is not an object.
 */
public final class Baselines {
    public static final long NONE = -1;

    private Baselines() {}

    public static long acknowledge(long baselines, int version) {
        int newer = newer(baselines);
        if (version > newer) {
            return pack(version, newer);
        }
        return version < newer && version > (int) baselines ? pack(newer, version) : baselines;
    }

    /** The newest version acknowledged, or -1. */
    public static int newer(long baselines) {
        return (int) (baselines >> 32);
    }

    /** How far before {@code version} the newer baseline is, or 0 unless it is within the {@code history} kept. */
    public static int newerBack(long baselines, int version, int history) {
        return back(newer(baselines), version, history);
    }

    public static int olderBack(long baselines, int version, int history) {
        return back((int) baselines, version, history);
    }

    private static int back(int baseline, int version, int history) {
        return baseline >= 0 && version - baseline < history ? version - baseline : 0;
    }

    private static long pack(int newer, int older) {
        return (long) newer << 32 | Integer.toUnsignedLong(older);
    }
}
