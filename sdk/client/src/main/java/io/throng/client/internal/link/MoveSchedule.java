package io.throng.client.internal.link;

import io.throng.model.internal.messages.MoveTime;

/**
 * Chooses which of a game's frames to send. A game that moves its actors several times a tick sends only one of those moves, and the best
 * is the last one that will reach the engine before a tick. The engine tells the client when that deadline is.
 */
final class MoveSchedule {
    private static final int GAIN_DIVISOR = 8;
    private static final long UNTIMED_NS = 1_000_000_000;

    /** When the game last moved an actor. */
    long movedNs;

    /** The mean time between the frames on which it moves. It starts long, so that nothing waits until the frames have been timed. */
    private long frameNs = UNTIMED_NS;

    /** The deadline for the first tick that has not been sent a move. */
    private long deadlineNs;

    private boolean hasDeadline;

    MoveSchedule(long nowNs) {
        movedNs = nowNs;
    }

    /** Takes the time of the game's newest move. Returns false if that is not a new one. */
    boolean onFrame(long atNs, long tickNs) {
        if (atNs == movedNs) {
            return false;
        }
        frameNs = Math.min(frameNs, 2 * tickNs);
        frameNs += (Math.min(atNs - movedNs, 2 * tickNs) - frameNs) / GAIN_DIVISOR;
        movedNs = atNs;
        return true;
    }

    /** Takes a deadline from the engine. It is for a past tick, and the deadlines repeat on every tick after it. */
    void onDeadline(int stamp, long tickNs, long nowNs) {
        long toldNs = nowNs + MoveTime.betweenNs(MoveTime.stampOf(nowNs), stamp);
        long nearNs = hasDeadline ? deadlineNs : nowNs;
        deadlineNs = nearNs + Math.floorMod(toldNs - nearNs + tickNs / 2, tickNs) - tickNs / 2;
        hasDeadline = true;
    }

    /** Whether the game is moving on frames that are shorter than a tick. */
    boolean isChoosing(long tickNs, long nowNs) {
        return frameNs < tickNs * 7 / 8 && nowNs - movedNs < 2 * frameNs;
    }

    /** Whether the game will probably move again before the deadline. */
    boolean isEarly() {
        return hasDeadline && movedNs + frameNs - deadlineNs <= 0;
    }

    /** See {@link MoveTime#spareMs}. */
    int spareMs() {
        return hasDeadline ? (int) (Math.max(0, Math.min(frameNs, movedNs + frameNs - deadlineNs)) / 1_000_000) : 0;
    }

    /** A move that missed its deadline has served the next tick only if no later frame can. */
    void onSent(long tickNs) {
        long pastNs = movedNs + frameNs - deadlineNs;
        deadlineNs += pastNs > 0 ? (pastNs / tickNs + 1) * tickNs : 0;
    }

    /** Sends what is waiting at the next flush. */
    void stop() {
        frameNs = UNTIMED_NS;
    }
}
