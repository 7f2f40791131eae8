package io.throng.protocol.internal.state;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.model.Level;
import io.throng.model.internal.settings.ReplicationSettings;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.values.Shape;
import io.throng.protocol.internal.codes.Codes;
import io.throng.protocol.internal.codes.PairReader;
import io.throng.protocol.internal.codes.PairSink;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Codes the lanes of one actor type at one level. Except in {@link #quantise} and {@link #restore}, values are at the
 * level's precision. Each row is an array and the index of its first lane. Everything is 32-bit integer arithmetic
 * that may wrap, so any language gets the same bits. One thread.
 */
public final class ActorCodec {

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
    /** By lane, the bits of an angle or a property. */
    private final int[] widths;

    /** Of all the lanes after the position. */
    private final int laneBits;

    private final Origin worldOrigin;
    private final Course course;

    ActorCodec(ActorType type, Level level, ReplicationSettings settings) {
        this.type = type;
        lanes = type.lanes(level);
        movementLanes = type.movementLanes();
        positionShift = settings.positionShift(level);
        angleBits = settings.of(level).angleBits();
        angleShift = Shape.ANGLE_BITS - angleBits;
        predictsJumpsAndTurns = level != Level.BACKGROUND;
        widths = IntStream.range(0, lanes)
                .map(lane -> lane < movementLanes ? angleBits : type.laneBits(lane))
                .toArray();
        laneBits = Arrays.stream(widths, Math.min(YAW, movementLanes), lanes).sum();
        course = new Course(angleBits);
        worldOrigin = new Origin(0, 0, 0, Math.max(0, 14 - positionShift));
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
        long point = movementLanes == 0
                ? Codes.TOO_LONG
                : Codes.point(
                        row[at + X] - origin.x(), row[at + Y] - origin.y(), row[at + Z] - origin.z(), origin.order());
        if (Codes.fits(point)) {
            out.writeCode(point);
        } else if (movementLanes > 0) {
            out.writeSigned(row[at + X] - origin.x(), origin.order());
            out.writeSigned(row[at + Y] - origin.y(), origin.order());
            out.writeSigned(row[at + Z] - origin.z(), 0);
        }
        // A crush opens channels by the thousand, so as many lanes as fit go in each write.
        long word = 0;
        int bits = 0;
        for (int lane = Math.min(YAW, movementLanes); lane < lanes; lane++) {
            int width = widths[lane];
            if (bits + width > BitWriter.MAX_WRITE_BITS) {
                out.write(word, bits);
                word = 0;
                bits = 0;
            }
            word |= (row[at + lane] & ((1L << width) - 1)) << bits;
            bits += width;
        }
        out.write(word, bits);
    }
    /**
     * A short cut to what {@link #writeAbsolute(BitWriter, int[], int)} writes for a row of stored values: this {@link Codes code}, and then that of {@link
     * #packLanes}. Either may not {@link Codes#fits fit}.
     */
    public long packPosition(int[] stored, int at) {
        return movementLanes == 0
                ? 0
                : Codes.point(
                        position(stored[at + X]),
                        position(stored[at + Y]),
                        position(stored[at + Z]),
                        worldOrigin.order());
    }

    /** Brings a code from {@link #packLanes} up to date, for an actor with movement whose other lanes are as they were. */
    public long repackYaw(long packedLanes, int[] stored, int at) {
        long mask = ((1L << angleBits) - 1) << BitWriter.COUNT_BITS;
        return (packedLanes & ~mask) | (long) angle(stored[at + YAW]) << BitWriter.COUNT_BITS;
    }

    /** The angles and the properties of a row of stored values. See {@link #packPosition}. */
    public long packLanes(int[] stored, int at) {
        if (laneBits > BitWriter.MAX_WRITE_BITS) {
            return Codes.TOO_LONG;
        }
        long word = 0;
        for (int lane = lanes - 1; lane >= Math.min(YAW, movementLanes); lane--) {
            int shift = angleShift & (lane - movementLanes) >> 31;
            int value = (stored[at + lane] + (1 << shift >> 1)) >> shift;
            word = word << widths[lane] | (value & ((1L << widths[lane]) - 1));
        }
        return word << BitWriter.COUNT_BITS | laneBits;
    }

    public void readAbsolute(BitReader in, int[] row, int at, Origin origin) {
        if (movementLanes > 0) {
            row[at + X] = in.readSigned(origin.order()) + origin.x();
            row[at + Y] = in.readSigned(origin.order()) + origin.y();
            row[at + Z] = in.readSigned(0) + origin.z();
        }
        for (int lane = Math.min(YAW, movementLanes); lane < lanes; lane++) {
            row[at + lane] = in.readInt(widths[lane]);
        }
    }

    /**
     * Writes a row as its difference from what its baselines predict. Without {@code pairs}, a row that is as predicted takes
     * one bit; after that come x, y and yaw, and one bit for everything that usually stays the same.
     *
     * @param pairs takes the movement instead, to code it with a codebook or to count it
     */
    public void writeDelta(BitWriter out, int[] row, int at, Baselines from, @Nullable PairSink pairs) {
        int[] newer = from.newer;
        boolean propertiesChanged =
                !Arrays.equals(row, at + movementLanes, at + lanes, newer, at + movementLanes, at + lanes);
        if (movementLanes > 0) {
            measure(row, at, from, propertiesChanged);
            if (pairs == null) {
                if (!writePlain(out, from.ratio)) {
                    return;
                }
            } else {
                if (from.ratio == Baselines.NO_PREDICTION) {
                    course.describeUnpredicted(pairs, from.span, newer[at + YAW]);
                } else {
                    aim(from, at);
                    course.describe(pairs);
                }
                if (!course.hasRest) {
                    return;
                }
            }
            for (int lane = YAW + 1; lane < movementLanes; lane++) {
                out.writeSigned(turn(row[at + lane] - predictAngle(from, at + lane)), 0);
            }
        }
        out.writeBit(propertiesChanged);
        for (int lane = movementLanes; propertiesChanged && lane < lanes; lane++) {
            boolean changed = row[at + lane] != newer[at + lane];
            out.writeBit(changed);
            if (changed) {
                out.writeInt(row[at + lane], widths[lane]);
            }
        }
    }

    /** Reads what {@link #writeDelta} wrote. The row must not be one of its own baselines. */
    public void readDelta(BitReader in, int[] row, int at, Baselines from, @Nullable PairReader pairs) {
        boolean more = true;
        if (movementLanes > 0) {
            if (pairs == null) {
                readPlain(in, from.ratio);
            } else if (from.ratio == Baselines.NO_PREDICTION) {
                course.readUnpredicted(in, pairs, from.span, from.newer[at + YAW]);
            } else {
                aim(from, at);
                course.read(in, pairs);
            }
            more = course.hasRest;
            row[at + X] = predict(from, at + X, from.ratio) + course.x;
            row[at + Y] = predict(from, at + Y, from.ratio) + course.y;
            row[at + Z] = predict(from, at + Z, otherRatio(from)) + course.z;
            for (int lane = YAW; lane < movementLanes; lane++) {
                int miss = lane == YAW ? course.yaw : more ? in.readSigned(0) : 0;
                row[at + lane] = (predictAngle(from, at + lane) + miss) & ((1 << angleBits) - 1);
            }
        }
        more = more && in.readBit();
        for (int lane = movementLanes; lane < lanes; lane++) {
            row[at + lane] = more && in.readBit() ? in.readInt(widths[lane]) : from.newer[at + lane];
        }
    }

    private void measure(int[] row, int at, Baselines from, boolean propertiesChanged) {
        course.x = row[at + X] - predict(from, at + X, from.ratio);
        course.y = row[at + Y] - predict(from, at + Y, from.ratio);
        course.z = row[at + Z] - predict(from, at + Z, otherRatio(from));
        course.yaw = turn(row[at + YAW] - predictAngle(from, at + YAW));
        course.hasRest = propertiesChanged;
        for (int lane = YAW + 1; lane < movementLanes; lane++) {
            course.hasRest |= turn(row[at + lane] - predictAngle(from, at + lane)) != 0;
        }
    }

    private void aim(Baselines from, int at) {
        int[] newer = from.newer;
        int[] older = from.older;
        int lastTurn = turn(newer[at + YAW] - older[at + YAW]);
        course.aim(
                extrapolate(newer[at + X] - older[at + X], from.ratio),
                extrapolate(newer[at + Y] - older[at + Y], from.ratio),
                extrapolate(lastTurn, otherRatio(from)),
                newer[at + YAW],
                lastTurn,
                newer[at + Z] - older[at + Z],
                from.ratio);
    }

    /** Returns whether the other angles and the properties follow. */
    private boolean writePlain(BitWriter out, int ratio) {
        boolean hasRest = course.hasRest || course.z != 0;
        boolean changed = hasRest || (course.x | course.y | course.yaw) != 0;
        out.writeBit(changed);
        if (changed) {
            out.writeSigned(course.x, order(ratio));
            out.writeSigned(course.y, order(ratio));
            out.writeSigned(course.yaw, 0);
            out.writeBit(hasRest);
        }
        if (hasRest) {
            out.writeSigned(course.z, 1);
        }
        return hasRest;
    }

    private void readPlain(BitReader in, int ratio) {
        boolean changed = in.readBit();
        course.x = changed ? in.readSigned(order(ratio)) : 0;
        course.y = changed ? in.readSigned(order(ratio)) : 0;
        course.yaw = changed ? in.readSigned(0) : 0;
        course.hasRest = changed && in.readBit();
        course.z = course.hasRest ? in.readSigned(1) : 0;
    }

    private static int order(int ratio) {
        return ratio == Baselines.NO_PREDICTION ? UNPREDICTED_ORDER : 0;
    }

    private int otherRatio(Baselines from) {
        return predictsJumpsAndTurns ? from.ratio : Baselines.NO_PREDICTION;
    }

    private int position(int stored) {
        return (stored + (1 << positionShift >> 1)) >> positionShift;
    }

    private int angle(int stored) {
        return ((stored + (1 << angleShift >> 1)) & 0xFFFF) >> angleShift;
    }

    private static int predict(Baselines from, int index, int ratio) {
        return from.newer[index] + extrapolate(from.newer[index] - from.older[index], ratio);
    }

    private int predictAngle(Baselines from, int index) {
        return from.newer[index] + extrapolate(turn(from.newer[index] - from.older[index]), otherRatio(from));
    }

    static int extrapolate(int step, int ratio) {
        return (step * ratio + Baselines.ONE_STEP / 2) >> Baselines.RATIO_BITS;
    }

    /** A difference of angles, the short way round. */
    private int turn(int difference) {
        return difference << -angleBits >> -angleBits;
    }
}
