package io.throng.protocol.internal.state;

import io.throng.model.Level;
import io.throng.model.internal.bits.BitReader;
import io.throng.model.internal.bits.BitWriter;
import io.throng.model.internal.settings.ReplicationSettings;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.values.Shape;
import io.throng.protocol.internal.codes.CodeTable;
import io.throng.protocol.internal.codes.Codebook;
import io.throng.protocol.internal.codes.PairSink;
import org.jspecify.annotations.Nullable;

/**
 * Codes the lanes of one actor type at one level. Except in {@link #quantise} and {@link #restore}, values are at the
 * level's precision. Each row is an array and the index of its first lane. Everything is 32-bit integer arithmetic
 * that may wrap, so any language gets the same bits. One thread.
 */
public final class ActorCodec {
    /** The ratio that predicts no motion. */
    public static final int NO_PREDICTION = 0;

    private static final int RATIO_BITS = 8;
    static final int ONE_STEP = 1 << RATIO_BITS;
    private static final int MAX_RATIO = 32 * ONE_STEP;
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
    private final Course course;

    ActorCodec(ActorType type, Level level, ReplicationSettings settings) {
        this.type = type;
        lanes = type.lanes(level);
        movementLanes = type.movementLanes();
        positionShift = settings.positionShift(level);
        angleBits = settings.of(level).angleBits();
        angleShift = Shape.ANGLE_BITS - angleBits;
        predictsJumpsAndTurns = level != Level.BACKGROUND;
        course = new Course(angleBits);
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
     * Writes a row as its difference from what two baselines predict. Without a table, a row that is as predicted takes one
     * bit; after that come x, y and yaw, and one bit for everything that usually stays the same. With {@link
     * #NO_PREDICTION} neither the older baseline nor the table makes any difference.
     */
    public void writeDelta(
            BitWriter out,
            int[] row,
            int at,
            int[] newer,
            int newerAt,
            int[] older,
            int olderAt,
            int ratio,
            @Nullable CodeTable table) {
        boolean propertiesChanged = havePropertiesChanged(row, at, newer, newerAt);
        if (movementLanes > 0) {

            measure(row, at, newer, newerAt, older, olderAt, ratio, propertiesChanged);
            if (table != null && ratio != NO_PREDICTION) {
                aim(newer, newerAt, older, olderAt, ratio);
                course.write(out, table);
                if (!course.hasRest) {
                    return;
                }
            } else if (!writePlain(out, ratio)) {
                return;
            }
            for (int lane = YAW + 1; lane < movementLanes; lane++) {
                out.writeSigned(
                        turn(row[at + lane]
                                - predictAngle(newer[newerAt + lane], older[olderAt + lane], otherRatio(ratio))),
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

    /** Gives {@code sink} the pairs that a table would be asked for, for a row with movement and a prediction. */
    public void describeDelta(
            PairSink sink, int[] row, int at, int[] newer, int newerAt, int[] older, int olderAt, int ratio) {
        measure(row, at, newer, newerAt, older, olderAt, ratio, havePropertiesChanged(row, at, newer, newerAt));
        aim(newer, newerAt, older, olderAt, ratio);
        course.describe(sink);
    }

    /** Reads what {@link #writeDelta} wrote. The row must not be one of its own baselines. */
    public void readDelta(
            BitReader in,
            int[] row,
            int at,
            int[] newer,
            int newerAt,
            int[] older,
            int olderAt,
            int ratio,
            @Nullable Codebook book) {
        boolean more = true;
        if (movementLanes > 0) {
            if (book != null && ratio != NO_PREDICTION) {
                aim(newer, newerAt, older, olderAt, ratio);
                course.read(in, book);
            } else {
                readPlain(in, ratio);
            }
            more = course.hasRest;
            int otherRatio = otherRatio(ratio);
            row[at + X] = predict(newer[newerAt + X], older[olderAt + X], ratio) + course.x;
            row[at + Y] = predict(newer[newerAt + Y], older[olderAt + Y], ratio) + course.y;
            row[at + Z] = predict(newer[newerAt + Z], older[olderAt + Z], otherRatio) + course.z;
            for (int lane = YAW; lane < movementLanes; lane++) {
                int miss = lane == YAW ? course.yaw : more ? in.readSigned(0) : 0;
                row[at + lane] = (predictAngle(newer[newerAt + lane], older[olderAt + lane], otherRatio) + miss)
                        & ((1 << angleBits) - 1);
            }
        }
        more = more && in.readBit();
        for (int lane = movementLanes; lane < lanes; lane++) {
            row[at + lane] = more && in.readBit() ? in.readInt(width(lane)) : newer[newerAt + lane];
        }
    }

    private boolean havePropertiesChanged(int[] row, int at, int[] newer, int newerAt) {
        boolean changed = false;
        for (int lane = movementLanes; lane < lanes; lane++) {
            changed |= row[at + lane] != newer[newerAt + lane];
        }
        return changed;
    }

    private void measure(
            int[] row,
            int at,
            int[] newer,
            int newerAt,
            int[] older,
            int olderAt,
            int ratio,
            boolean propertiesChanged) {
        int otherRatio = otherRatio(ratio);
        course.x = row[at + X] - predict(newer[newerAt + X], older[olderAt + X], ratio);
        course.y = row[at + Y] - predict(newer[newerAt + Y], older[olderAt + Y], ratio);
        course.z = row[at + Z] - predict(newer[newerAt + Z], older[olderAt + Z], otherRatio);
        course.yaw = turn(row[at + YAW] - predictAngle(newer[newerAt + YAW], older[olderAt + YAW], otherRatio));
        course.hasRest = propertiesChanged;
        for (int lane = YAW + 1; lane < movementLanes; lane++) {
            course.hasRest |=
                    turn(row[at + lane] - predictAngle(newer[newerAt + lane], older[olderAt + lane], otherRatio)) != 0;
        }
    }

    private void aim(int[] newer, int newerAt, int[] older, int olderAt, int ratio) {
        int lastTurn = turn(newer[newerAt + YAW] - older[olderAt + YAW]);
        course.aim(
                extrapolate(newer[newerAt + X] - older[olderAt + X], ratio),
                extrapolate(newer[newerAt + Y] - older[olderAt + Y], ratio),
                extrapolate(lastTurn, otherRatio(ratio)),
                newer[newerAt + YAW],
                lastTurn,
                newer[newerAt + Z] - older[olderAt + Z],
                ratio);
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

    static int order(int ratio) {
        return ratio == NO_PREDICTION ? UNPREDICTED_ORDER : 0;
    }

    private int otherRatio(int ratio) {
        return predictsJumpsAndTurns ? ratio : NO_PREDICTION;
    }

    private int position(int stored) {
        return (stored + (1 << positionShift >> 1)) >> positionShift;
    }

    private int angle(int stored) {
        return ((stored + (1 << angleShift >> 1)) & 0xFFFF) >> angleShift;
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

    static int extrapolate(int step, int ratio) {
        return (step * ratio + (1 << (RATIO_BITS - 1))) >> RATIO_BITS;
    }

    /** A difference of angles, the short way round. */
    private int turn(int difference) {
        return difference << -angleBits >> -angleBits;
    }
}
