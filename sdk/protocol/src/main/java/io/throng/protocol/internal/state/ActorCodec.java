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
 * Codes the fields of one actor type at one level. Except in {@link #quantise} and {@link #restore}, values are at the
 * level's precision. Each row is an array and the index of its first field. Everything is 32-bit integer arithmetic
 * that may wrap, so any language gets the same bits. One thread.
 */
public final class ActorCodec {

    private static final int UNPREDICTED_ORDER = 3;
    private static final int X = 0;
    private static final int Y = 1;
    private static final int Z = 2;
    private static final int YAW = ActorType.YAW;

    private final ActorType type;
    private final int fields;
    private final int movementFields;
    private final int positionShift;
    private final int angleBits;
    private final int angleShift;
    // Background versions are about half a second apart, so a jump or a turn is over before it could be extrapolated.
    private final boolean predictsJumpsAndTurns;
    /** By field, the bits of an angle or a property. */
    private final int[] widths;

    /** The total width of the fields after the position. */
    private final int fieldBits;

    private final Origin worldOrigin;
    private final Residual residual;

    ActorCodec(ActorType type, Level level, ReplicationSettings settings) {
        this.type = type;
        fields = type.fields(level);
        movementFields = type.movementFields();
        positionShift = settings.positionShift(level);
        angleBits = settings.of(level).angleBits();
        angleShift = Shape.ANGLE_BITS - angleBits;
        predictsJumpsAndTurns = level != Level.BACKGROUND;
        widths = IntStream.range(0, fields)
                .map(field -> field < movementFields ? angleBits : type.fieldBits(field))
                .toArray();
        fieldBits = Arrays.stream(widths, Math.min(YAW, movementFields), fields).sum();
        residual = new Residual(angleBits, level == Level.BACKGROUND);
        worldOrigin = new Origin().set(0, 0, 0, Math.max(0, 14 - positionShift));
    }

    public ActorType type() {
        return type;
    }

    public int fields() {
        return fields;
    }

    /** Rounds a row of stored values to this level. */
    public void quantise(int[] row, int at, int[] out, int outAt) {
        if (movementFields > 0) {
            out[outAt + X] = position(row[at + X]);
            out[outAt + Y] = position(row[at + Y]);
            out[outAt + Z] = position(row[at + Z]);
        }
        for (int field = YAW; field < movementFields; field++) {
            out[outAt + field] = angle(row[at + field]);
        }
        for (int field = movementFields; field < fields; field++) {
            out[outAt + field] = row[at + field];
        }
    }

    /** Turns one field of this level back into a stored value. */
    public int restore(int field, int value) {
        return field >= movementFields ? value : value << (field < YAW ? positionShift : angleShift);
    }

    public void writeAbsolute(BitWriter out, int[] row, int at) {
        writeAbsolute(out, row, at, worldOrigin);
    }

    public void readAbsolute(BitReader in, int[] row, int at) {
        readAbsolute(in, row, at, worldOrigin);
    }

    public void writeAbsolute(BitWriter out, int[] row, int at, Origin origin) {
        long point = movementFields == 0
                ? Codes.TOO_LONG
                : Codes.point(row[at + X] - origin.x, row[at + Y] - origin.y, row[at + Z] - origin.z, origin.order);
        if (Codes.fits(point)) {
            out.writeCode(point);
        } else if (movementFields > 0) {
            out.writeSigned(row[at + X] - origin.x, origin.order);
            out.writeSigned(row[at + Y] - origin.y, origin.order);
            out.writeSigned(row[at + Z] - origin.z, 0);
        }
        // A dense crowd opens thousands of channels at once, so each write takes as many fields as fit.
        long word = 0;
        int bits = 0;
        for (int field = Math.min(YAW, movementFields); field < fields; field++) {
            int width = widths[field];
            if (bits + width > BitWriter.MAX_WRITE_BITS) {
                out.write(word, bits);
                word = 0;
                bits = 0;
            }
            word |= (row[at + field] & ((1L << width) - 1)) << bits;
            bits += width;
        }
        out.write(word, bits);
    }

    /**
     * A fast path for {@link #writeAbsolute(BitWriter, int[], int)} that takes a row of stored values. The absolute row
     * is this {@link Codes code} followed by the code from {@link #packFields}. Check that each {@link Codes#fits
     * fits}.
     */
    public long packPosition(int[] stored, int at) {
        return movementFields == 0
                ? 0
                : Codes.point(
                        position(stored[at + X]),
                        position(stored[at + Y]),
                        position(stored[at + Z]),
                        worldOrigin.order);
    }

    /**
     * Updates the yaw in a code from {@link #packFields}, for an actor with movement whose other fields have not
     * changed.
     */
    public long repackYaw(long packedFields, int[] stored, int at) {
        long mask = ((1L << angleBits) - 1) << BitWriter.COUNT_BITS;
        return (packedFields & ~mask) | (long) angle(stored[at + YAW]) << BitWriter.COUNT_BITS;
    }

    /** The angles and the properties of a row of stored values. See {@link #packPosition}. */
    public long packFields(int[] stored, int at) {
        if (fieldBits > BitWriter.MAX_WRITE_BITS) {
            return Codes.TOO_LONG;
        }
        long word = 0;
        for (int field = fields - 1; field >= Math.min(YAW, movementFields); field--) {
            int shift = angleShift & (field - movementFields) >> 31;
            int value = (stored[at + field] + (1 << shift >> 1)) >> shift;
            word = word << widths[field] | (value & ((1L << widths[field]) - 1));
        }
        return word << BitWriter.COUNT_BITS | fieldBits;
    }

    public void readAbsolute(BitReader in, int[] row, int at, Origin origin) {
        if (movementFields > 0) {
            row[at + X] = in.readSigned(origin.order) + origin.x;
            row[at + Y] = in.readSigned(origin.order) + origin.y;
            row[at + Z] = in.readSigned(0) + origin.z;
        }
        for (int field = Math.min(YAW, movementFields); field < fields; field++) {
            row[at + field] = in.readInt(widths[field]);
        }
    }

    /**
     * Writes a row as its difference from what its baselines predict. Without {@code pairs}, a row that is as predicted takes
     * one bit; after that come x, y and yaw, and one bit for everything that usually stays the same.
     *
     * @param pairs if not null, takes the movement's misses, to code them with a codebook or to count them
     */
    public void writeDelta(BitWriter out, int[] row, int at, Baselines from, @Nullable PairSink pairs) {
        int[] newer = from.newer;
        boolean propertiesChanged =
                !Arrays.equals(row, at + movementFields, at + fields, newer, at + movementFields, at + fields);
        if (movementFields > 0) {
            measure(row, at, from, propertiesChanged);
            if (pairs == null) {
                if (!writePlain(out, from.ratio)) {
                    return;
                }
            } else {
                if (from.ratio == Baselines.NO_PREDICTION) {
                    residual.describeUnpredicted(pairs, from.span, newer[at + YAW]);
                } else {
                    setContexts(from, at);
                    residual.describe(pairs);
                }
                if (!residual.hasRest) {
                    return;
                }
            }
            for (int field = YAW + 1; field < movementFields; field++) {
                out.writeSigned(turn(row[at + field] - predictAngle(from, at + field)), 0);
            }
        }
        out.writeBit(propertiesChanged);
        for (int field = movementFields; propertiesChanged && field < fields; field++) {
            boolean changed = row[at + field] != newer[at + field];
            out.writeBit(changed);
            if (changed) {
                out.writeInt(row[at + field], widths[field]);
            }
        }
    }

    /** Reads what {@link #writeDelta} wrote. The row must not be one of its own baselines. */
    public void readDelta(BitReader in, int[] row, int at, Baselines from, @Nullable PairReader pairs) {
        boolean more = true;
        if (movementFields > 0) {
            if (pairs == null) {
                readPlain(in, from.ratio);
            } else if (from.ratio == Baselines.NO_PREDICTION) {
                residual.readUnpredicted(in, pairs, from.span, from.newer[at + YAW]);
            } else {
                setContexts(from, at);
                residual.read(in, pairs);
            }
            more = residual.hasRest;
            row[at + X] = predict(from, at + X, from.ratio) + residual.x;
            row[at + Y] = predict(from, at + Y, from.ratio) + residual.y;
            row[at + Z] = predict(from, at + Z, otherRatio(from)) + residual.z;
            for (int field = YAW; field < movementFields; field++) {
                int miss = field == YAW ? residual.yaw : more ? in.readSigned(0) : 0;
                row[at + field] = (predictAngle(from, at + field) + miss) & ((1 << angleBits) - 1);
            }
        }
        more = more && in.readBit();
        for (int field = movementFields; field < fields; field++) {
            row[at + field] = more && in.readBit() ? in.readInt(widths[field]) : from.newer[at + field];
        }
    }

    private void measure(int[] row, int at, Baselines from, boolean propertiesChanged) {
        residual.x = row[at + X] - predict(from, at + X, from.ratio);
        residual.y = row[at + Y] - predict(from, at + Y, from.ratio);
        residual.z = row[at + Z] - predict(from, at + Z, otherRatio(from));
        residual.yaw = turn(row[at + YAW] - predictAngle(from, at + YAW));
        residual.hasRest = propertiesChanged;
        for (int field = YAW + 1; field < movementFields; field++) {
            residual.hasRest |= turn(row[at + field] - predictAngle(from, at + field)) != 0;
        }
    }

    private void setContexts(Baselines from, int at) {
        int[] newer = from.newer;
        int[] older = from.older;
        int lastTurn = turn(newer[at + YAW] - older[at + YAW]);
        residual.setContexts(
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
        boolean hasRest = residual.hasRest || residual.z != 0;
        boolean changed = hasRest || (residual.x | residual.y | residual.yaw) != 0;
        out.writeBit(changed);
        if (changed) {
            out.writeSigned(residual.x, order(ratio));
            out.writeSigned(residual.y, order(ratio));
            out.writeSigned(residual.yaw, 0);
            out.writeBit(hasRest);
        }
        if (hasRest) {
            out.writeSigned(residual.z, 1);
        }
        return hasRest;
    }

    private void readPlain(BitReader in, int ratio) {
        boolean changed = in.readBit();
        residual.x = changed ? in.readSigned(order(ratio)) : 0;
        residual.y = changed ? in.readSigned(order(ratio)) : 0;
        residual.yaw = changed ? in.readSigned(0) : 0;
        residual.hasRest = changed && in.readBit();
        residual.z = residual.hasRest ? in.readSigned(1) : 0;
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
