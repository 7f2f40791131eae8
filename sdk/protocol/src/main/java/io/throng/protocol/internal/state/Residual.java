package io.throng.protocol.internal.state;

import io.throng.base.internal.bits.BitReader;
import io.throng.model.internal.values.Shape;
import io.throng.protocol.internal.codes.CodeTable;
import io.throng.protocol.internal.codes.Codebook;
import io.throng.protocol.internal.codes.Codes;
import io.throng.protocol.internal.codes.PairReader;
import io.throng.protocol.internal.codes.PairSink;
import io.throng.protocol.internal.codes.Symbols;

/**
 * How far an actor's movement misses its prediction, as up to three pairs for a {@link Codebook}: the turn (yaw) with
 * flags, the step (x and y), and the rise (z). The pairs are mirrored so that the predicted step lies between the x
 * axis and the diagonal, which lets all eight directions share one set of codes. The contexts assume nothing about how
 * actors move: the gateway learns that by counting. {@code docs/protocol.md} gives each formula.
 */
final class Residual {
    private static final int STEPPED = 1;
    private static final int ROSE = 2;
    private static final int REST = 4;

    private static final int SPEED_BITS = 7;
    private static final int STEP_FAMILY = 1 << (Symbols.CONTEXT_BITS - 2);
    private static final int RISE_FAMILY = 2 * STEP_FAMILY;
    private static final int UNPREDICTED_FAMILY = 3 * STEP_FAMILY;
    private static final int FACING_BITS = 5;
    private static final int HALF_TURN = 1 << (Shape.ANGLE_BITS - 1);

    // The miss, in the world's axes.
    int x;
    int y;
    int z;
    int yaw;

    /** Whether another angle or a property follows. */
    boolean hasRest;

    private final int angleShift;
    private final int turnShift;
    private final boolean isRangeCoded;

    // Masks of all ones or all zeros. They stand in for branches on an actor's direction, which no processor predicts.
    private int flipX;
    private int flipY;
    private int swap;
    private int mirror;

    private int turnContext;
    private int stepContext;
    private int riseContext;
    private int predictedTurn;
    private boolean isMoving;

    Residual(int angleBits, boolean isRangeCoded) {
        this.isRangeCoded = isRangeCoded;
        angleShift = Shape.ANGLE_BITS - angleBits;
        turnShift = Math.max(0, angleBits - FACING_BITS);
    }

    /**
     * Sets the mirroring and the contexts from what both ends know: the predicted step and turn, the newer yaw, and the
     * change between the baselines.
     */
    void setContexts(int stepX, int stepY, int turn, int newerYaw, int lastTurn, int lastRise, int ratio) {
        flipX = stepX >> 31;
        flipY = stepY >> 31;
        int wide = negateIf(flipX, stepX);
        int tall = negateIf(flipY, stepY);
        swap = (wide - tall) >> 31;
        mirror = flipX ^ flipY ^ swap;
        int along = wide ^ ((wide ^ tall) & swap);
        int across = wide + tall - along;

        int facing = negateIf(flipX, newerYaw << angleShift) + (flipX & HALF_TURN);
        facing = negateIf(flipY ^ swap, facing) + (swap & HALF_TURN / 2);
        facing = (facing + (HALF_TURN >> FACING_BITS)) >> (Shape.ANGLE_BITS - FACING_BITS) & ((1 << FACING_BITS) - 1);

        int scale = 28 - Integer.numberOfLeadingZeros(along | 8);
        int speed = Math.min((1 << SPEED_BITS) - 1, 8 * scale + (along >> scale));
        int reach = ratio < 384 ? 0 : ratio < 640 ? 1 : ratio < 1152 ? 2 : 3;
        int family = (reach << SPEED_BITS | speed) << Symbols.DETAIL_BITS;

        turnContext = family | (Integer.signum(lastRise) + 1) << 3 | clamp(negateIf(mirror, lastTurn), 3);
        stepContext = STEP_FAMILY | family | facing << 4 | across >> scale;
        riseContext = RISE_FAMILY | reach << (SPEED_BITS + Symbols.DETAIL_BITS) | clamp(lastRise, 31);
        predictedTurn = turn;
        isMoving = along != 0;
    }

    /**
     * With range coding, a moving actor's step is given even if it is as predicted. The step's context is far more detailed than the
     * flag's, so it says "no miss" in fewer bits. A prefix code would spend a whole bit more on it.
     */
    void describe(PairSink sink) {
        int flags = flags() | (isRangeCoded && isMoving ? STEPPED : 0);
        sink.add(turnContext, negateIf(mirror, yaw), flags);
        if ((flags & STEPPED) != 0) {
            sink.add(stepContext(), along(), across());
        }
        if (z != 0) {
            sink.add(riseContext, z, 0);
        }
    }

    /** What {@link #describe} gives for prefix codes, as {@link Codes packed} bits. */
    long pack(CodeTable table) {
        int stepped = nonZero(x | y);
        long turn = table.findQuickly(turnContext, negateIf(mirror, yaw), flags());
        long step = table.findQuickly(stepContext(), along(), across()) & stepped;
        long packed;
        if (((turn - 1) | ((step - 1) & stepped)) >= 0) {
            packed = Codes.join(turn, step);
        } else {
            packed = table.pack(0, turnContext, negateIf(mirror, yaw), flags());
            packed = stepped == 0 ? packed : table.pack(packed, stepContext(), along(), across());
        }
        return z == 0 ? packed : table.pack(packed, riseContext, z, 0);
    }

    /** Without a prediction a step may be long, so each axis is a pair of its own. They are mirrored by where the actor faced. */
    void describeUnpredicted(PairSink sink, int span, int newerYaw) {
        sink.add(unpredictedContext(0, span), yaw, flags());
        if ((x | y) != 0) {
            int detail = mirrorByHeading(newerYaw);
            sink.add(unpredictedContext(1, span) | detail, along(), 0);
            sink.add(unpredictedContext(2, span) | detail | clamp(along() >> 3, 7), across(), 0);
        }
        if (z != 0) {
            sink.add(unpredictedContext(3, span), z, 0);
        }
    }

    void readUnpredicted(BitReader in, PairReader pairs, int span, int newerYaw) {
        pairs.read(in, unpredictedContext(0, span));
        yaw = pairs.first;
        int flags = pairs.second;
        hasRest = (flags & REST) != 0;
        setStep(0, 0);
        if ((flags & STEPPED) != 0) {
            int detail = mirrorByHeading(newerYaw);
            int along = readFirst(in, pairs, unpredictedContext(1, span) | detail);
            setStep(along, readFirst(in, pairs, unpredictedContext(2, span) | detail | clamp(along >> 3, 7)));
        }
        z = (flags & ROSE) == 0 ? 0 : readFirst(in, pairs, unpredictedContext(3, span));
    }

    void read(BitReader in, PairReader pairs) {
        pairs.read(in, turnContext);
        yaw = negateIf(mirror, pairs.first);
        int flags = pairs.second;
        hasRest = (flags & REST) != 0;
        x = 0;
        y = 0;
        if ((flags & STEPPED) != 0) {
            pairs.read(in, stepContext());
            setStep(pairs.first, pairs.second);
        }
        z = (flags & ROSE) == 0 ? 0 : readFirst(in, pairs, riseContext);
    }

    private static int readFirst(BitReader in, PairReader pairs, int context) {
        pairs.read(in, context);
        return pairs.first;
    }

    private static int unpredictedContext(int part, int span) {
        return UNPREDICTED_FAMILY | (part << SPEED_BITS | span) << Symbols.DETAIL_BITS;
    }

    private void setStep(int along, int across) {
        int swapped = (along ^ across) & swap;
        x = negateIf(flipX, along ^ swapped);
        y = negateIf(flipY, across ^ swapped);
    }

    /**
     * Sets the mirroring from the heading halfway through the turn. Returns the detail of the context, which is the
     * mirrored heading and the size of the turn.
     */
    private int mirrorByHeading(int newerYaw) {
        int turn = (short) (yaw << angleShift);
        int heading = ((newerYaw << angleShift) + (turn >> 1)) & 0xFFFF;
        flipY = (HALF_TURN - heading) >> 31;
        heading = flipY == 0 ? heading : 2 * HALF_TURN - heading;
        flipX = (HALF_TURN / 2 - heading) >> 31;
        heading = flipX == 0 ? heading : HALF_TURN - heading;
        swap = (HALF_TURN / 4 - heading) >> 31;
        heading = swap == 0 ? heading : HALF_TURN / 2 - heading;
        int bend = ((Math.abs(turn) >> 12) + 2) / 3;
        return (heading >> 11) << 6 | bend << 4;
    }

    private int flags() {
        return (nonZero(x | y) & STEPPED) | (nonZero(z) & ROSE) | (hasRest ? REST : 0);
    }

    /** Where an actor went depends most on how it turned, so that is coded first. */
    private int stepContext() {
        return stepContext | clamp(negateIf(mirror, predictedTurn + yaw) >> turnShift, 7) << (FACING_BITS + 4);
    }

    private int along() {
        return (negateIf(flipX, x) & ~swap) | (negateIf(flipY, y) & swap);
    }

    private int across() {
        return (negateIf(flipY, y) & ~swap) | (negateIf(flipX, x) & swap);
    }

    /** All ones, or all zeros for 0. */
    private static int nonZero(int value) {
        return (value | -value) >> 31;
    }

    private static int negateIf(int mask, int value) {
        return (value ^ mask) - mask;
    }

    /** Clamps a value to {@code limit} either side of 0, and adds {@code limit} so that the result is not negative. */
    private static int clamp(int value, int limit) {
        return Math.max(-limit, Math.min(limit, value)) + limit;
    }
}
