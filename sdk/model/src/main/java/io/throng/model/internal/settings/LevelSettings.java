package io.throng.model.internal.settings;

import io.throng.base.internal.text.Check;
import io.throng.model.Level;
import java.util.Locale;

/**
 * How one level is served.
 *
 * @param actors how many of the nearest actors it holds; unused for the background, which holds the rest
 */
public record LevelSettings(Level level, int actors, int rateHz, double precisionCm, int angleBits) {
    public LevelSettings {
        Check.range(flag(level, "actors"), actors, 0, 2000);
        Check.range(flag(level, "hz"), rateHz, 1, 240);
        Check.range(flag(level, "cm"), precisionCm, 0.01, 10_000);
        Check.range(flag(level, "angle-bits"), angleBits, 1, 16);
    }

    public LevelSettings withActors(int count) {
        return new LevelSettings(level, count, rateHz, precisionCm, angleBits);
    }

    static String flag(Level level, String setting) {
        return "--" + level.name().toLowerCase(Locale.ROOT) + "-" + setting;
    }
}
