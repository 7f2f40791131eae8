package io.throng.model.internal.settings;

import io.throng.base.internal.text.Check;
import io.throng.base.internal.text.SetupException;
import io.throng.model.Level;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * A world's rates, level sizes and precisions. The engine owns them, and gateways and clients learn them from it.
 *
 * @param rankHz how often each client's nearest actors are chosen again
 * @param budgetKbps the most that a joined client is sent, IP and UDP headers included
 */
public record ReplicationSettings(
        int tickHz,
        LevelSettings foreground,
        LevelSettings midground,
        LevelSettings background,
        int rankHz,
        int budgetKbps) {

    public ReplicationSettings {
        Check.range("--tick-hz", tickHz, 1, 240);
        Check.range("--rank-hz", rankHz, 1, 240);
        Check.range("--budget-kbps", budgetKbps, 32, 100_000);
        for (LevelSettings level : List.of(foreground, midground, background)) {
            Check.range(LevelSettings.flag(level.level(), "hz"), level.rateHz(), 1, tickHz);
        }
        checkCoarser(midground, foreground);
        checkCoarser(background, midground);
    }

    public LevelSettings of(Level level) {
        return switch (level) {
            case FOREGROUND -> foreground;
            case MIDGROUND -> midground;
            case BACKGROUND -> background;
        };
    }

    /** Positions are stored as whole numbers of this unit, which is the foreground's precision. */
    public double metresPerUnit() {
        return foreground.precisionCm() / 100;
    }

    /** How many low bits of a stored position this level drops. */
    public int positionShift(Level level) {
        return doublings(of(level), foreground);
    }

    /** Gives each setting's flag and value. */
    public void describeTo(BiConsumer<String, Number> each) {
        each.accept("--tick-hz", tickHz);
        each.accept("--rank-hz", rankHz);
        each.accept("--budget-kbps", budgetKbps);
        for (LevelSettings level : List.of(foreground, midground, background)) {
            each.accept(LevelSettings.flag(level.level(), "actors"), level.actors());
            each.accept(LevelSettings.flag(level.level(), "hz"), level.rateHz());
            each.accept(LevelSettings.flag(level.level(), "cm"), level.precisionCm());
            each.accept(LevelSettings.flag(level.level(), "angle-bits"), level.angleBits());
        }
    }

    public long tickNs() {
        return 1_000_000_000L / tickHz;
    }

    private static int doublings(LevelSettings coarse, LevelSettings fine) {
        return (int) Math.round(Math.log(coarse.precisionCm() / fine.precisionCm()) / Math.log(2));
    }

    private static void checkCoarser(LevelSettings coarse, LevelSettings fine) {
        int doublings = doublings(coarse, fine);
        if (doublings < 0 || Math.abs(Math.scalb(fine.precisionCm(), doublings) / coarse.precisionCm() - 1) > 1e-9) {
            throw new SetupException(LevelSettings.flag(coarse.level(), "cm") + " is " + coarse.precisionCm() + "; use "
                    + LevelSettings.flag(fine.level(), "cm") + " (" + fine.precisionCm()
                    + ") times 1, 2, 4, 8 or so on");
        }
        Check.range(LevelSettings.flag(coarse.level(), "angle-bits"), coarse.angleBits(), 1, fine.angleBits());
    }
}
