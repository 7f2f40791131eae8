package io.throng.protocol.internal.state;

import io.throng.base.internal.bits.BitWriter;
import io.throng.model.Level;
import io.throng.model.internal.settings.ReplicationSettings;
import io.throng.model.internal.values.Shape;
import io.throng.protocol.internal.codes.CodeTable;
import io.throng.protocol.internal.codes.Codes;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A fast path for {@link ActorCodec#writeDelta}, for the usual foreground or midground update, in which only position
 * and yaw have changed. One thread.
 *
 * <p>A <em>pose</em> is x, y, z and yaw at one level's precision, packed in a long. The yaw has the top bits, and the
 * low 48 hold {@code x + (y << 16) + (z << 32)}. The axes overlap, so they cannot be read back. But small differences
 * between two poses can be, so one subtraction serves all three axes.
 */
public final class PoseCodec {
    /** Each axis of a step, a predicted step and a miss must be less than this. */
    public static final int MAX_SPAN = 1 << 15;

    private static final int PART_BITS = 16;
    private static final long AXES = (1L << (3 * PART_BITS)) - 1;
    private static final long ONE_ON_EACH_AXIS = 1L | 1L << PART_BITS | 1L << (2 * PART_BITS);
    /** Misses from this far below zero, to just as far above, have their plain codes in {@link #PIECES}. */
    private static final int NEAR = 64;

    private static final int NEAR_MASK = 2 * NEAR - 1;
    // Where each table starts in PIECES. FIRSTS has the set bit that says the actor missed, followed by the miss in x.
    // SIGNED has a miss alone, for y or yaw.
    private static final int FIRSTS = 0;
    private static final int SIGNED = 2 * NEAR;

    /** What follows the yaw, by the count of other angles and then by the miss in height. */
    private static final int ENDINGS = 4 * NEAR;

    /** The pieces of plain codes, as {@link BitWriter#entryOf entries}. They share one array, which takes one register. */
    private static final long[] PIECES = IntStream.range(0, ENDINGS + 4 * 2 * NEAR)
            .mapToLong(at -> BitWriter.entryOf(piece(at)))
            .toArray();

    /** The plain code of an actor that is exactly as predicted: one clear bit. */
    private static final long AS_PREDICTED = 1;

    /** The code that such an actor would get if its misses of zero were written out like any others. */
    private static final long NO_MISS = packMiss(0, 0, 0, 0, 0);

    private static final int NO_MISS_BITS = (int) NO_MISS & BitWriter.COUNT_MASK;
    private static final long NO_MISS_TO_PREDICTED = BitWriter.entryOf(NO_MISS) ^ BitWriter.entryOf(AS_PREDICTED);

    private final int positionShift;
    private final int angleBits;
    private final Residual residual;

    /** For a level above the background. */
    public PoseCodec(Level level, ReplicationSettings settings) {
        positionShift = settings.positionShift(level);
        angleBits = settings.of(level).angleBits();
        residual = new Residual(angleBits, false);
    }

    /** From stored fields. */
    public long pose(int x, int y, int z, int yaw) {
        int half = 1 << positionShift >> 1;
        long angle = ((long) yaw + (1 << (Shape.ANGLE_BITS - angleBits) >> 1)) >> (Shape.ANGLE_BITS - angleBits);
        long axes = ((x + half) >> positionShift)
                + ((long) ((y + half) >> positionShift) << PART_BITS)
                + ((long) ((z + half) >> positionShift) << (2 * PART_BITS));
        return angle << -angleBits | (axes & AXES);
    }

    /**
     * Returns the update as a {@link Codes code}, which may not {@link Codes#fits fit}.
     *
     * @param otherAngles how many angles the actor's type has besides yaw
     * @param ratio not 0
     */
    public long pack(long now, long newer, long older, int otherAngles, int ratio, @Nullable CodeTable table) {
        long step = newer - older;
        long moved = now - newer;
        int stepX = ActorCodec.extrapolate(part(step, 0), ratio);
        int stepY = ActorCodec.extrapolate(part(step, 1), ratio);
        int newerYaw = (int) (newer >>> -angleBits);
        int lastTurn = turn(newerYaw - (int) (older >>> -angleBits));
        int turn = ActorCodec.extrapolate(lastTurn, ratio);
        residual.x = part(moved, 0) - stepX;
        residual.y = part(moved, 1) - stepY;
        residual.z = part(moved, 2) - ActorCodec.extrapolate(part(step, 2), ratio);
        residual.yaw = turn((int) (now >>> -angleBits) - newerYaw - turn);
        if (table == null) {
            long code = packMiss(residual.x, residual.y, residual.z, residual.yaw, otherAngles);
            return code == NO_MISS ? AS_PREDICTED : code;
        }
        residual.setContexts(stepX, stepY, turn, newerYaw, lastTurn, part(step, 2), ratio);
        return residual.pack(table);
    }

    /**
     * Packs the first {@code count} actors without a codebook, as {@link BitWriter#entryOf entries}. A ratio of whole steps needs no
     * rounding, so the miss is found for all the axes at once. The usual misses take no branch, since no processor can guess whether an
     * actor is as predicted. Any other actor gets {@link Codes#TOO_LONG}, and is left for {@link #pack}.
     */
    public void packPlain(
            long[] now, long[] newer, long[] older, byte[] otherAngles, int ratio, int count, long[] entries) {
        if (ratio % Baselines.ONE_STEP != 0) {
            Arrays.fill(entries, 0, count, Codes.TOO_LONG);
            return;
        }
        long steps = ratio / Baselines.ONE_STEP;
        int yawShift = -angleBits;
        for (int i = 0; i < count; i++) {
            long last = newer[i];
            long miss = now[i] - last - steps * (last - older[i]) + NEAR * ONE_ON_EACH_AXIS;
            long lastYaw = last >> yawShift;
            long turn = (now[i] >> yawShift) - lastYaw - steps * (lastYaw - (older[i] >> yawShift));
            int yawMiss = (int) (turn << yawShift >> yawShift) + NEAR;
            long entry = PIECES[FIRSTS + ((int) miss & NEAR_MASK)];
            long counts = entry;
            long piece = PIECES[SIGNED + ((int) miss >>> PART_BITS & NEAR_MASK)];
            entry = entry >>> piece | piece;
            counts += piece;
            piece = PIECES[SIGNED + (yawMiss & NEAR_MASK)];
            entry = entry >>> piece | piece;
            counts += piece;
            piece = PIECES[ENDINGS + (otherAngles[i] & 3) * 2 * NEAR + ((int) (miss >>> (2 * PART_BITS)) & NEAR_MASK)];
            long bits = (counts + piece) & 0xFF;
            entry = ((entry >>> piece | piece) & ~0xFFL) | bits;
            long isFar = (miss & AXES & ~(NEAR_MASK * ONE_ON_EACH_AXIS)) | (yawMiss & ~NEAR_MASK);
            entries[i] = isFar != 0 || bits > BitWriter.MAX_WRITE_BITS
                    ? Codes.TOO_LONG
                    : entry ^ (NO_MISS_TO_PREDICTED & (bits - NO_MISS_BITS - 1) >> 63);
        }
    }

    private static long piece(int at) {
        int miss = (at & NEAR_MASK) - NEAR;
        if (at >= ENDINGS) {
            return ending(miss, (at - ENDINGS) / (2 * NEAR));
        }
        return Codes.join(at < SIGNED ? Codes.append(0, 1, 1) : 0, Codes.signed(miss, 0));
    }

    private static long packMiss(int x, int y, int z, int yaw, int otherAngles) {
        long packed = Codes.join(Codes.append(0, 1, 1), Codes.signed(x, 0));
        return Codes.join(
                Codes.join(Codes.join(packed, Codes.signed(y, 0)), Codes.signed(yaw, 0)), ending(z, otherAngles));
    }

    private static long ending(int z, int otherAngles) {
        return z == 0
                ? Codes.append(0, 0, 1)
                : Codes.append(
                        Codes.join(Codes.append(0, 1, 1), Codes.signed(z, 1)), (1 << otherAngles) - 1, otherAngles + 1);
    }

    /** One axis of a difference of poses. The bias takes back what the negative axes below it have borrowed. */
    private static int part(long difference, int axis) {
        return (short) (((difference + MAX_SPAN * ONE_ON_EACH_AXIS) >>> (axis * PART_BITS)) - MAX_SPAN);
    }

    private int turn(int difference) {
        return difference << -angleBits >> -angleBits;
    }
}
