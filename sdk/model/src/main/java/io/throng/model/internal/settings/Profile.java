package io.throng.model.internal.settings;

import io.throng.model.Level;
import java.util.Locale;

/** Named starting points for {@link ReplicationSettings}. */
public enum Profile {
    STANDARD,
    HIGH_SCALE,
    HIGH_FIDELITY;

    public ReplicationSettings settings() {
        return switch (this) {
            case STANDARD -> settings(30, 50, 500, 10, 2, 500);
            case HIGH_SCALE -> settings(10, 50, 500, 5, 2, 500);
            case HIGH_FIDELITY -> settings(60, 100, 1000, 30, 6, 1500);
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private static ReplicationSettings settings(
            int tickHz, int foreground, int midground, int midgroundHz, int backgroundHz, int budgetKbps) {
        return new ReplicationSettings(
                tickHz,
                new LevelSettings(Level.FOREGROUND, foreground, tickHz, 1, 8),
                new LevelSettings(Level.MIDGROUND, midground, midgroundHz, 8, 5),
                new LevelSettings(Level.BACKGROUND, 0, backgroundHz, 32, 4),
                3,
                budgetKbps);
    }
}
