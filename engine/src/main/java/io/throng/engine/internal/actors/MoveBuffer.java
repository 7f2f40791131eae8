package io.throng.engine.internal.actors;

import io.throng.base.internal.memory.Prefetch;
import io.throng.engine.internal.clock.RecentLow;
import io.throng.model.internal.messages.MoveTime;
import io.throng.model.internal.values.Poses;
import java.util.Arrays;

/**
 * A jitter buffer for the moves of one actor that a client writes. Moves are made on the client's frames and arrive unevenly, so the
 * newest move on each tick would show an uneven speed. The buffer plays the moves at the intervals at which they were made, as little behind
 * their arrival as the client's link allows, and gives the pose on each tick.
 *
 * <p>It only interpolates between moves that the game has accepted, so no claimed time can put the actor ahead of them or off their
 * path. Nor can a claim hold a move back for longer than {@link #MAX_WAIT_NS}, or play it at over twice the pace at which moves arrive.
 * All times here are on the engine's clock.
 */
public final class MoveBuffer {
    /** Moves that were made further apart than this have a rest between them, so they are not interpolated. */
    private static final long MAX_GAP_NS = 125_000_000;

    private static final long MAX_WAIT_NS = 150_000_000;

    /** Stamps wrap, so they cannot be compared after a long silence. */
    private static final long MAX_SILENCE_NS = 1_000_000_000;

    /** How long before a tick needs it the buffer aims to have a move. */
    private static final long MARGIN_NS = 3_000_000;

    /** The delay is adjusted only if it is out by more than this, so that it holds steady on a steady link. */
    private static final long DEADBAND_NS = 7_000_000;

    /** An adjustment is at most the time that passes divided by this, which changes the actor's speed too little to notice. */
    private static final int ADJUST_DIVISOR = 8;

    /** After a rest, a move waits as long as the last one did, to within this. */
    private static final long WAIT_TOLERANCE_NS = 20_000_000;

    private static final int MAX_MOVES = 64;

    // A move is its fields, and then the nanoseconds since the move before.
    private static final int DURATION = Poses.SIZE;
    private static final int STRIDE = DURATION + 1;

    private final int fields;

    /** A slow tick rate stretches the two limits, because a client sends only one move a tick. */
    private final long extraNs;

    /** How far the path reached past the last tick when each recent move arrived. If that is negative, the move was late. */
    private final RecentLow slack = new RecentLow();

    /** The pose on the tick that was last played to, then the move that it had reached or passed, then the moves after that. */
    private int[] moves = new int[4 * STRIDE];

    private int count = 1;
    private long firstNs;
    private long newestNs;
    private long arrivedNs;
    private long waitNs;
    private int stamp = MoveTime.NO_STAMP;
    private boolean isAdjusting;

    /**
     * How much older the newest move might have been. The delay allows for that, so it holds steady while the client's frames drift
     * against the ticks.
     */
    private long spareNs;

    /** Starts at the pose in the first {@code fields} of {@code row}. */
    public MoveBuffer(int[] row, int fields, long tickNs) {
        this.fields = fields;
        extraNs = Math.max(0, 3 * tickNs - MAX_GAP_NS);
        skipTo(row);
    }

    /** See {@link Prefetch}. */
    public long prefetch() {
        return count + spareNs + extraNs;
    }

    public long prefetchMoves() {
        return slack.ns() + moves[0] + moves[2 * STRIDE] + moves[4 * STRIDE - 1];
    }

    /** Whether the pose has yet to reach the newest move. */
    public boolean isPlaying() {
        return count > 1;
    }

    /** The fields of the pose that was last played to are at the start of this array. */
    public int[] pose() {
        return moves;
    }

    /** Drops the moves that are waiting, and puts the pose here at once. */
    public void skipTo(int[] row) {
        System.arraycopy(row, 0, moves, 0, fields);
        System.arraycopy(row, 0, moves, STRIDE, fields);
        count = 1;
        firstNs = newestNs;
    }

    /** Adds a move that arrived at {@code nowNs}. {@code tickNs} is when the last tick was due. */
    public void add(int[] row, MoveTime time, long nowNs, long tickNs) {
        long gapNs = MoveTime.betweenNs(stamp, time.stamp());
        long silenceNs = nowNs - arrivedNs;
        boolean follows = stamp != MoveTime.NO_STAMP && silenceNs < MAX_SILENCE_NS + extraNs;
        if (follows && gapNs == 0 && Arrays.equals(row, 0, fields, moves, count * STRIDE, count * STRIDE + fields)) {
            // The client has sent this move again, because its acknowledgement had not come.
            return;
        }
        stamp = time.stamp();
        arrivedNs = nowNs;
        long boundedNs = Math.max(0, Math.min(MAX_GAP_NS + extraNs, gapNs));
        // A claim of a rest is not believed while earlier moves are playing, since it would make the actor skip them.
        if (follows && (gapNs == boundedNs || isPlaying())) {
            append(row, durationOf(boundedNs, silenceNs, tickNs));
            waitNs = newestNs - nowNs;
        } else {
            boolean keepsTime = follows && Math.abs(newestNs + gapNs - nowNs - waitNs) <= WAIT_TOLERANCE_NS;
            newestNs = keepsTime ? newestNs + gapNs : nowNs + waitNs;
            firstNs = newestNs;
            System.arraycopy(moves, count * STRIDE, moves, STRIDE, fields);
            count = 1;
            append(row, 0);
        }
        spareNs = Math.max(0, time.spareMs()) * 1_000_000L;
    }

    /** Moves the pose on to the tick that is due at {@code tickNs}. That may be repeated after a new move. */
    public void playTo(long tickNs) {
        int reached = 1;
        for (; reached < count && tickNs - firstNs >= moves[(reached + 1) * STRIDE + DURATION]; reached++) {
            firstNs += moves[(reached + 1) * STRIDE + DURATION];
        }
        count -= reached - 1;
        System.arraycopy(moves, reached * STRIDE, moves, STRIDE, count * STRIDE);
        double share =
                (count == 1 || tickNs - firstNs <= 0) ? 0 : (double) (tickNs - firstNs) / moves[2 * STRIDE + DURATION];
        for (int field = 0; field < fields; field++) {
            int from = moves[STRIDE + field];
            int step = moves[2 * STRIDE + field] - from;
            moves[field] = field < Poses.YAW
                    ? from + (int) Math.rint(share * step)
                    : (from + (int) Math.rint(share * (short) step)) & 0xFFFF;
        }
    }

    /** How long the path to the move that has just arrived should take. This is where the delay adapts. */
    private long durationOf(long gapNs, long silenceNs, long tickNs) {
        long lateNs = tickNs - newestNs;
        slack.add(-lateNs - spareNs);
        if (lateNs > 0) {
            // The pose has been waiting at the last move. It carries on from there, and does not hurry to make up the
            // time.
            firstNs += lateNs;
            newestNs += lateNs;
            slack.shift(lateNs);
        }
        long excessNs = slack.ns() - MARGIN_NS;
        long mostNs = (isAdjusting || Math.abs(excessNs) > DEADBAND_NS) ? gapNs / ADJUST_DIVISOR : 0;
        isAdjusting = mostNs > 0 && Math.abs(excessNs) > mostNs;
        long wantedNs = gapNs - Math.max(-mostNs, Math.min(mostNs, excessNs));
        long longestNs = Math.min(MAX_SILENCE_NS, arrivedNs + MAX_WAIT_NS + extraNs - newestNs);
        long durationNs = Math.max(0, Math.min(longestNs, Math.max(wantedNs, silenceNs / 2)));
        slack.shift(durationNs - gapNs);
        return durationNs;
    }

    /** If the buffer is full, the move replaces the newest. */
    private void append(int[] row, long durationNs) {
        if (count < MAX_MOVES) {
            count++;
            moves = (count + 1) * STRIDE > moves.length ? Arrays.copyOf(moves, 2 * moves.length) : moves;
            moves[count * STRIDE + DURATION] = (int) durationNs;
            newestNs += durationNs;
        }
        System.arraycopy(row, 0, moves, count * STRIDE, fields);
    }
}
