package io.throng.engine.internal.players;

import io.throng.engine.internal.clock.RecentLow;
import io.throng.model.internal.messages.MoveTime;

/**
 * Works out when one client must make a move for it to arrive just before a tick. A client that moves on many frames sends only one of
 * those moves a tick, and with this deadline it can send the newest that is not too late.
 */
public final class MoveDeadline {
    private static final long MARGIN_NS = 1_000_000;
    private static final int MOVES_PER_ANSWER = 32;

    /** How far each move's stamp was ahead of the engine's clock as it arrived, less {@link #firstLead}. A slow trip gives a low one. */
    private final RecentLow leads = new RecentLow();

    private int firstLead = MoveTime.NO_STAMP;
    private int untilAnswer = RecentLow.ENOUGH;

    /**
     * Returns the stamp of the deadline for the tick that was due at {@code tickNs}, about once a second, and otherwise {@link
     * MoveTime#NO_STAMP}.
     */
    public int onMove(int stamp, long arrivedNs, long tickNs) {
        int lead = MoveTime.plus(stamp, -arrivedNs);
        firstLead = firstLead == MoveTime.NO_STAMP ? lead : firstLead;
        leads.add(MoveTime.betweenNs(firstLead, lead));
        if (--untilAnswer > 0) {
            return MoveTime.NO_STAMP;
        }
        untilAnswer = MOVES_PER_ANSWER;
        return MoveTime.plus(firstLead, tickNs + leads.ns() - MARGIN_NS);
    }
}
