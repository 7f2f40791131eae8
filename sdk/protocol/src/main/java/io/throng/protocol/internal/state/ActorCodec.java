package io.throng.protocol.internal.state;

import io.throng.model.Level;
import io.throng.model.internal.bits.BitReader;
import io.throng.model.internal.bits.BitWriter;
import io.throng.model.internal.settings.ReplicationSettings;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.values.Shape;

/**
 * Codes the lanes of one actor type at one level. Except in {@link #quantise} and {@link #restore}, values are at the
 * level's precision. Each row is an array and the index of its first lane. Everything is 32-bit integer arithmetic
 * that may wrap, so any language gets the same bits.
 */
public final class ActorCodec {
    /** The ratio that predicts no motion. */
    public static final int NO_PREDICTION = 0;

    private static final int COUNT_BITS = BitWriter.COUNT_BITS;
    private static final int COUNT_MASK = BitWriter.COUNT_MASK;

    private static final int RATIO_BITS = 8;
    private static final int MAX_RATIO = 32 << RATIO_BITS;
    private static final int UNPREDICTED_ORDER = 3;
    private static final int X = 0;
    private static final int Y = 1;
    private static final int Z = 2;
    private static final int YAW = ActorType.YAW;

    private final ActorType type;
    private final int lanes;
    private final int movementLanes;
    private final int positionShift;
    private final int angleBits;
    private final int angleShift;
    // Half a second apart, a jump or a turn is over before it could be extrapolated.
    private final boolean predictsJumpsAndTurns;
    private final Origin worldOrigin;

    ActorCodec(ActorType type, Level level, ReplicationSettings settings) {
        this.type = type;
        lanes = type.lanes(level);
        movementLanes = type.movementLanes();
        positionShift = settings.positionShift(level);
        angleBits = settings.of(level).angleBits();
        angleShift = Shape.ANGLE_BITS - angleBits;
        predictsJumpsAndTurns = level != Level.BACKGROUND;
        worldOrigin = new Origin(0, 0, 0, Math.max(0, 14 - positionShift));
    }

    /** How far past the newer baseline to extrapolate, in 256ths of the step between the two. */
    public static int ratio(int tick, int newerTick, int olderTick) {
        int ahead = tick - newerTick;
        int step = newerTick - olderTick;
        if (ahead >= 1 << 16 || step <= 0) {
            return NO_PREDICTION;
        }
        int ratio = (ahead << RATIO_BITS) / step;
        return ratio <= MAX_RATIO ? ratio : NO_PREDICTION;
    }

    public ActorType type() {
        return type;
    }

    public int lanes() {
        return lanes;
    }

    /** Rounds a row of stored values to this level. */
    public void quantise(int[] row, int at, int[] out, int outAt) {
        if (movementLanes > 0) {
            out[outAt + X] = position(row[at + X]);
            out[outAt + Y] = position(row[at + Y]);
            out[outAt + Z] = position(row[at + Z]);
        }
        for (int lane = YAW; lane < movementLanes; lane++) {
            out[outAt + lane] = angle(row[at + lane]);
        }
        for (int lane = movementLanes; lane < lanes; lane++) {
            out[outAt + lane] = row[at + lane];
        }
    }

    /** Turns one lane of this level back into a stored value. */
    public int restore(int lane, int value) {
        return lane >= movementLanes ? value : value << (lane < YAW ? positionShift : angleShift);
    }

    public void writeAbsolute(BitWriter out, int[] row, int at) {
        writeAbsolute(out, row, at, worldOrigin);
    }

    public void readAbsolute(BitReader in, int[] row, int at) {
        readAbsolute(in, row, at, worldOrigin);
    }

    public void writeAbsolute(BitWriter out, int[] row, int at, Origin origin) {
        if (movementLanes > 0) {
            out.writeSigned(row[at + X] - origin.x(), origin.order());
            out.writeSigned(row[at + Y] - origin.y(), origin.order());
            out.writeSigned(row[at + Z] - origin.z(), 0);
        }
        for (int lane = Math.min(YAW, movementLanes); lane < lanes; lane++) {
            out.writeInt(row[at + lane], width(lane));
        }
    }

    public void readAbsolute(BitReader in, int[] row, int at, Origin origin) {
        if (movementLanes > 0) {
            row[at + X] = in.readSigned(origin.order()) + origin.x();
            row[at + Y] = in.readSigned(origin.order()) + origin.y();
            row[at + Z] = in.readSigned(0) + origin.z();
        }
        for (int lane = Math.min(YAW, movementLanes); lane < lanes; lane++) {
            row[at + lane] = in.readInt(width(lane));
        }
    }

    /**
     * Writes a row as its difference from what two baselines predict. A row that is as predicted takes one bit; after
     * that come x, y and yaw, and one bit for everything that usually stays the same. With {@link #NO_PREDICTION} the
     * older baseline makes no difference.
     */
    public void writeDelta(
            BitWriter out, int[] row, int at, int[] newer, int newerAt, int[] older, int olderAt, int ratio) {
        boolean propertiesChanged = false;
        for (int lane = movementLanes; lane < lanes; lane++) {
            propertiesChanged |= row[at + lane] != newer[newerAt + lane];
        }
        if (movementLanes > 0) {
            int otherRatio = predictsJumpsAndTurns ? ratio : NO_PREDICTION;
            int x = row[at + X] - predict(newer[newerAt + X], older[olderAt + X], ratio);
            int y = row[at + Y] - predict(newer[newerAt + Y], older[olderAt + Y], ratio);
            int z = row[at + Z] - predict(newer[newerAt + Z], older[olderAt + Z], otherRatio);
            int yaw = turn(row[at + YAW] - predictAngle(newer[newerAt + YAW], older[olderAt + YAW], otherRatio));
            boolean restChanged = propertiesChanged || z != 0;
            for (int lane = YAW + 1; lane < movementLanes; lane++) {
                restChanged |=
                        turn(row[at + lane] - predictAngle(newer[newerAt + lane], older[olderAt + lane], otherRatio))
                                != 0;
            }
            boolean changed = restChanged || (x | y | yaw) != 0;
            out.writeBit(changed);
            if (!changed) {
                return;
            }
            int order = ratio == NO_PREDICTION ? UNPREDICTED_ORDER : 0;
            out.writeSigned(x, order);
            out.writeSigned(y, order);
            out.writeSigned(yaw, 0);
            out.writeBit(restChanged);
            if (!restChanged) {
                return;
            }
            out.writeSigned(z, 1);
            for (int lane = YAW + 1; lane < movementLanes; lane++) {
                out.writeSigned(
                        turn(row[at + lane] - predictAngle(newer[newerAt + lane], older[olderAt + lane], otherRatio)),
                        0);
            }
        }
        out.writeBit(propertiesChanged);
        for (int lane = movementLanes; propertiesChanged && lane < lanes; lane++) {
            boolean changed = row[at + lane] != newer[newerAt + lane];
            out.writeBit(changed);
            if (changed) {
                out.writeInt(row[at + lane], width(lane));
            }
        }
    }

    /**
     * What {@link #writeDelta} would write for the usual promoted update, where only position and yaw have changed, made
     * straight from stored rows that start at the same index. Returns a code for {@link BitWriter#writeCodes}, or 0 if the update is of another kind.
     */
    public long packDelta(int[] row, int[] newer, int[] older, int at, int ratio) {
        int others = 0;
        for (int lane = at + YAW + 1; lane < at + lanes; lane++) {
            others |= (row[lane] ^ newer[lane]) | (lane < at + movementLanes ? row[lane] ^ older[lane] : 0);
        }
        if (others != 0 || movementLanes == 0 || !predictsJumpsAndTurns) {
            return 0;
        }
        int x = position(row[at + X]) - predict(position(newer[at + X]), position(older[at + X]), ratio);
        int y = position(row[at + Y]) - predict(position(newer[at + Y]), position(older[at + Y]), ratio);
        int z = position(row[at + Z]) - predict(position(newer[at + Z]), position(older[at + Z]), ratio);
        int yaw = turn(angle(row[at + YAW]) - predictAngle(angle(newer[at + YAW]), angle(older[at + YAW]), ratio));
        int order = ratio == NO_PREDICTION ? UNPREDICTED_ORDER : 0;
        long packed = appendSigned(appendSigned(appendSigned(1L << COUNT_BITS | 1, x, order), y, order), yaw, 0);
        if (z == 0) {
            packed = (x | y | yaw) == 0 ? 1 : appendBits(packed, 0, 1);
        } else {
            packed = appendSigned(appendBits(packed, 1, 1), z, 1);
            // No other angle differs from its prediction, and no property has changed.
            packed = appendBits(packed, (1 << (movementLanes - YAW - 1)) - 1, movementLanes - YAW);
        }
        return (packed & COUNT_MASK) == COUNT_MASK ? 0 : packed;
    }

    /** Reads what {@link #writeDelta} wrote. The row must not be one of its own baselines. */
    public void readDelta(
            BitReader in, int[] row, int at, int[] newer, int newerAt, int[] older, int olderAt, int ratio) {
        boolean more = true;
        if (movementLanes > 0) {
            int otherRatio = predictsJumpsAndTurns ? ratio : NO_PREDICTION;
            int order = ratio == NO_PREDICTION ? UNPREDICTED_ORDER : 0;
            more = in.readBit();
            row[at + X] = predict(newer[newerAt + X], older[olderAt + X], ratio) + (more ? in.readSigned(order) : 0);
            row[at + Y] = predict(newer[newerAt + Y], older[olderAt + Y], ratio) + (more ? in.readSigned(order) : 0);
            row[at + YAW] = readAngle(in, more, newer[newerAt + YAW], older[olderAt + YAW], otherRatio);
            more = more && in.readBit();
            row[at + Z] = predict(newer[newerAt + Z], older[olderAt + Z], otherRatio) + (more ? in.readSigned(1) : 0);
            for (int lane = YAW + 1; lane < movementLanes; lane++) {
                row[at + lane] = readAngle(in, more, newer[newerAt + lane], older[olderAt + lane], otherRatio);
            }
        }
        more = more && in.readBit();
        for (int lane = movementLanes; lane < lanes; lane++) {
            row[at + lane] = more && in.readBit() ? in.readInt(width(lane)) : newer[newerAt + lane];
        }
    }

    private int readAngle(BitReader in, boolean present, int newer, int older, int ratio) {
        return (predictAngle(newer, older, ratio) + (present ? in.readSigned(0) : 0)) & ((1 << angleBits) - 1);
    }

    private int position(int stored) {
        return (stored + (1 << positionShift >> 1)) >> positionShift;
    }

    private int angle(int stored) {
        return ((stored + (1 << angleShift >> 1)) & 0xFFFF) >> angleShift;
    }

    private static long appendSigned(long packed, int value, int order) {
        long shifted = Integer.toUnsignedLong(value << 1 ^ value >> 31) + (1L << order);
        int width = 63 - Long.numberOfLeadingZeros(shifted);
        return appendBits(packed, ((shifted ^ 1L << width) << 1 | 1) << (width - order), 2 * width + 1 - order);
    }

    /** Bits that do not fit leave the count at its greatest, and so do any after them. */
    private static long appendBits(long packed, long bits, int count) {
        int used = (int) packed & COUNT_MASK;
        return used + count > BitWriter.MAX_WRITE_BITS ? COUNT_MASK : (packed | bits << (used + COUNT_BITS)) + count;
    }

    private int width(int lane) {
        return lane < movementLanes ? angleBits : type.laneBits(lane);
    }

    private static int predict(int newer, int older, int ratio) {
        return newer + extrapolate(newer - older, ratio);
    }

    private int predictAngle(int newer, int older, int ratio) {
        return newer + extrapolate(turn(newer - older), ratio);
    }

    private static int extrapolate(int step, int ratio) {
        return (step * ratio + (1 << (RATIO_BITS - 1))) >> RATIO_BITS;
    }

    /** A difference of angles, the short way round. */
    private int turn(int difference) {
        return difference << -angleBits >> -angleBits;
    }
}
