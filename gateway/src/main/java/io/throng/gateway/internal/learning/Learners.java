package io.throng.gateway.internal.learning;

import io.throng.model.Level;
import io.throng.model.internal.settings.ReplicationSettings;
import io.throng.model.internal.types.Levels;
import java.util.Arrays;

/**
 * A gateway's learners, by level. The foreground's is never taught. Its baselines differ most from client to client, so it is
 * encoded most often, and a codebook would save only a fiftieth of what a client is sent.
 */
public final class Learners {
    private final Learner[] byLevel = new Learner[Levels.COUNT];
    private final ReplicationSettings settings;
    private int editions;

    public Learners(ReplicationSettings settings) {
        this.settings = settings;
        Arrays.setAll(byLevel, unused -> new Learner(settings.tickHz()));
    }

    public Learner of(Level level) {
        return byLevel[Levels.index(level)];
    }

    /** How many there have been, at all levels. */
    public int editions() {
        return editions;
    }

    /** Returns how many editions are new. While ticks go unpacked, the midground's baselines are too scattered to learn from. */
    public int onStep(int actors, boolean isStrained) {
        int before = editions;
        for (int i = 0; i < byLevel.length; i++) {
            Level level = Levels.ALL.get(i);
            long held = level == Level.BACKGROUND
                    ? actors
                    : Math.min(actors, settings.of(level).actors());
            editions += byLevel[i].onStep(
                            held * settings.of(level).rateHz(),
                            level == Level.BACKGROUND || (level == Level.MIDGROUND && !isStrained))
                    ? 1
                    : 0;
        }
        return editions - before;
    }
}
