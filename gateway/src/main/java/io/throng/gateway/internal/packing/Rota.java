package io.throng.gateway.internal.packing;

import io.throng.model.Level;
import io.throng.model.internal.settings.ReplicationSettings;

/**
 * One client's place among a level's units. Turns fall due in order, so all it has to know is where it is and
 * how many it owes. A client that falls a whole lap behind skips turns, and every unit gets the same share.
 */
final class Rota {
    private final Level level;
    private final int periodRounds;
    private int units;
    private int next;
    private int owed;
    private int lapStartRound;
    private int lastLapRounds;

    Rota(Level level, ReplicationSettings settings, int round) {
        this.level = level;
        periodRounds = settings.tickHz() / settings.of(level).rateHz();
        lapStartRound = round;
        lastLapRounds = periodRounds;
    }

    /**
     * {@code turns} more have fallen due, up to just before unit {@code frontier} of {@code unitCount}. Returns how many
     * turns are skipped because earlier ones still wait.
     */
    int onDue(int turns, int frontier, int unitCount) {
        int total = owed + turns;
        if (turns > 0) {
            // A new client starts with the turns that are due now.
            next = units == 0 ? Math.floorMod(frontier - turns, unitCount) : next;
            units = unitCount;
            owed = total >= units ? units : frontier > next ? frontier - next : frontier - next + units;
        }
        return Math.max(0, total - units);
    }

    int owed() {
        return owed;
    }

    int next() {
        return next;
    }

    void advance(int round) {
        owed--;
        if (++next == units) {
            next = 0;
            lastLapRounds = round - lapStartRound;
            lapStartRound = round;
        }
    }

    boolean owesAtMostLapOver(int divisor) {
        return (long) owed * divisor <= units;
    }

    /** How many of the level's periods the last lap took. */
    float slowness() {
        return (float) lastLapRounds / periodRounds;
    }

    /** Its place on the {@link Ladder}, or 0 if no turn is owed. Waiting always wins in the end. */
    float urgency(int round) {
        if (owed == 0) {
            return 0;
        }
        // It was last passed this far through the lap before.
        float waited = round - lapStartRound + lastLapRounds * (float) (units - 1 - next) / units;
        return Ladder.urgency(level, Math.max(1, waited / periodRounds));
    }
}
