package io.throng.protocol.internal.state;

import io.throng.model.Level;
import io.throng.model.internal.bits.BitWriter;
import io.throng.model.internal.settings.ReplicationSettings;
import io.throng.model.internal.values.Shape;
import io.throng.protocol.internal.codes.CodeTable;
import io.throng.protocol.internal.codes.Codes;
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
    private static final int MEMO_BITS = 11;

    private final int positionShift;
    private final int angleBits;
    private final int otherAngles;
    private final Course course;

    /** Recent misses, each before its plain code. A crowd makes the same few hundred over and over. */
    private final long[] memo = new long[2 << MEMO_BITS];

    /** For the types that have so many angles besides yaw, at a level above the background. */
    public PoseCodec(Level level, ReplicationSettings settings, int otherAngles) {
        positionShift = settings.positionShift(level);
        angleBits = settings.of(level).angleBits();
        this.otherAngles = otherAngles;
        course = new Course(angleBits);
        memo[1] = packPlain(0, 0, 0, 0);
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

    /** Returns a code for {@link BitWriter#writeCodes}, or 0 if the update is too long for one. The ratio is not 0. */
    public long pack(long now, long newer, long older, int ratio, @Nullable CodeTable table) {
        if (table != null || ratio % Baselines.ONE_STEP != 0) {
            return work(now, newer, older, ratio, table);
        }
        // A whole number of steps needs no rounding, so the miss is found for all the axes at once.
        long steps = ratio / Baselines.ONE_STEP;
        long miss = ((now - newer - steps * (newer - older)) & AXES)
                | ((now & ~AXES) - (newer & ~AXES) - steps * ((newer & ~AXES) - (older & ~AXES)));
        int at = 2 * (int) ((miss * 0x9E3779B97F4A7C15L) >>> -MEMO_BITS);
        if (memo[at] != miss) {
            memo[at] = miss;
            memo[at + 1] = work(now, newer, older, ratio, null);
        }
        return memo[at + 1];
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

    private long packPlain(int x, int y, int z, int yaw) {
        long packed = Codes.join(Codes.append(0, 1, 1), Codes.signed(x, 0));
        packed = Codes.join(Codes.join(packed, Codes.signed(y, 0)), Codes.signed(yaw, 0));
        if (z == 0) {
            packed = Codes.append((x | y | yaw) == 0 ? 0 : packed, 0, 1);
        } else {
            packed = Codes.join(Codes.append(packed, 1, 1), Codes.signed(z, 1));
            packed = Codes.append(packed, (1 << otherAngles) - 1, otherAngles + 1);
        }
        return Codes.fits(packed) ? packed : 0;
    }

    /** One axis of a difference of poses. The bias takes back what the negative axes below it have borrowed. */
    private static int part(long difference, int axis) {
        return (short) (((difference + 0x8000_8000_8000L) >>> (axis * PART_BITS)) - MAX_SPAN);
    }

    private int turn(int difference) {
        return difference << -angleBits >> -angleBits;
    }
}
