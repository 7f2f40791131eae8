package io.throng.protocol.internal.state;

import io.throng.model.Level;
import io.throng.model.internal.bits.BitWriter;
import io.throng.model.internal.settings.ReplicationSettings;
import io.throng.model.internal.values.Shape;
import io.throng.protocol.internal.codes.CodeTable;
import io.throng.protocol.internal.codes.Codes;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A short cut to what {@link ActorCodec#writeDelta} writes for the usual promoted update, in which only position and yaw
 * have changed. One thread.
 *
 * <p>A <em>pose</em> is those four at one level's precision, in a long. Yaw has the top bits, and below it the three axes
 * are added up with weights 16 bits apart. They cannot be read back, but their differences can while those are small, so
 * one subtraction serves all three.
 */
public final class PoseCodec {
    /** Each axis of a step, a predicted step and a miss must be less than this. */
    public static final int MAX_SPAN = 1 << 15;

    private static final int PART_BITS = 16;
    private static final long AXES = (1L << (3 * PART_BITS)) - 1;

    /** Misses from this far below zero, to just as far above, have their plain codes in tables. */
    private static final int NEAR = 128;

    private static final int[] SIGNED = IntStream.range(-NEAR, NEAR)
            .map(miss -> (int) Codes.signed(miss, 0))
            .toArray();

    private final int positionShift;
    private final int angleBits;
    private final int otherAngles;
    private final Course course;

    /** By the miss in height, what follows the yaw in a plain code. */
    private final int[] endings;

    /** For the types that have so many angles besides yaw, at a level above the background. */
    public PoseCodec(Level level, ReplicationSettings settings, int otherAngles) {
        positionShift = settings.positionShift(level);
        angleBits = settings.of(level).angleBits();
        this.otherAngles = otherAngles;
        course = new Course(angleBits);
        endings = IntStream.range(-NEAR, NEAR).map(z -> (int) ending(z)).toArray();
    }

    /** From stored lanes. */
    public long pose(int x, int y, int z, int yaw) {
        int half = 1 << positionShift >> 1;
        long angle = ((long) yaw + (1 << (Shape.ANGLE_BITS - angleBits) >> 1)) >> (Shape.ANGLE_BITS - angleBits);
        long axes = ((x + half) >> positionShift)
                + ((long) ((y + half) >> positionShift) << PART_BITS)
                + ((long) ((z + half) >> positionShift) << (2 * PART_BITS));
        return angle << -angleBits | (axes & AXES);
    }

    /** Returns a code for {@link BitWriter#writeCode}, or 0 if the update is too long for one. The ratio is not 0. */
    public long pack(long now, long newer, long older, int ratio, @Nullable CodeTable table) {
        if (table != null || ratio % Baselines.ONE_STEP != 0) {
            return work(now, newer, older, ratio, table);
        }
        // A whole number of steps needs no rounding, so the miss is found for all the axes at once.
        long steps = ratio / Baselines.ONE_STEP;
        long miss = now - newer - steps * (newer - older);
        long turn = (now & ~AXES) - (newer & ~AXES) - steps * ((newer & ~AXES) - (older & ~AXES));
        return packPlain(part(miss, 0), part(miss, 1), part(miss, 2), (int) (turn >> -angleBits));
    }

    private long work(long now, long newer, long older, int ratio, @Nullable CodeTable table) {
        long step = newer - older;
        long moved = now - newer;
        int stepX = ActorCodec.extrapolate(part(step, 0), ratio);
        int stepY = ActorCodec.extrapolate(part(step, 1), ratio);
        int newerYaw = (int) (newer >>> -angleBits);
        int lastTurn = turn(newerYaw - (int) (older >>> -angleBits));
        int turn = ActorCodec.extrapolate(lastTurn, ratio);
        course.x = part(moved, 0) - stepX;
        course.y = part(moved, 1) - stepY;
        course.z = part(moved, 2) - ActorCodec.extrapolate(part(step, 2), ratio);
        course.yaw = turn((int) (now >>> -angleBits) - newerYaw - turn);
        if (table == null) {
            return packPlain(course.x, course.y, course.z, course.yaw);
        }
        course.aim(stepX, stepY, turn, newerYaw, lastTurn, part(step, 2), ratio);
        long packed = course.pack(table);
        return Codes.fits(packed) ? packed : 0;
    }

    /** The usual misses take no branch, since whether an actor is as predicted is something that no processor can guess. */
    private long packPlain(int x, int y, int z, int yaw) {
        if (((x + NEAR) | (y + NEAR) | (z + NEAR) | (yaw + NEAR)) >>> 1 >= NEAR) {
            return packFar(x, y, z, yaw);
        }
        long packed = append(append(SIGNED[x + NEAR], SIGNED[y + NEAR]), SIGNED[yaw + NEAR]);
        int ending = endings[z + NEAR];
        int count = 1 + ((int) packed & BitWriter.COUNT_MASK) + (ending & BitWriter.COUNT_MASK);
        long bits = (packed >>> BitWriter.COUNT_BITS | (long) (ending >>> BitWriter.COUNT_BITS) << packed) << 1 | 1;
        int any = x | y | z | yaw;
        long changed = (any | -any) >> 31;
        return count > BitWriter.MAX_WRITE_BITS
                ? 0
                : ((bits << BitWriter.COUNT_BITS | count) & changed) | (~changed & 1);
    }

    private long packFar(int x, int y, int z, int yaw) {
        long packed = Codes.join(Codes.append(0, 1, 1), Codes.signed(x, 0));
        packed = Codes.join(Codes.join(Codes.join(packed, Codes.signed(y, 0)), Codes.signed(yaw, 0)), ending(z));
        return Codes.fits(packed) ? packed : 0;
    }

    private long ending(int z) {
        return z == 0
                ? Codes.append(0, 0, 1)
                : Codes.append(
                        Codes.join(Codes.append(0, 1, 1), Codes.signed(z, 1)), (1 << otherAngles) - 1, otherAngles + 1);
    }

    /** Joins two codes that are known to fit in one. */
    private static long append(long packed, int code) {
        return packed + ((long) (code & ~BitWriter.COUNT_MASK) << packed) + (code & BitWriter.COUNT_MASK);
    }

    /** One axis of a difference of poses. The bias takes back what the negative axes below it have borrowed. */
    private static int part(long difference, int axis) {
        return (short) (((difference + 0x8000_8000_8000L) >>> (axis * PART_BITS)) - MAX_SPAN);
    }

    private int turn(int difference) {
        return difference << -angleBits >> -angleBits;
    }
}
