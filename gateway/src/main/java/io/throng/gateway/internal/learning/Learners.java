package io.throng.gateway.internal.learning;

import io.throng.model.Level;
import io.throng.model.internal.settings.ReplicationSettings;

/** A gateway's learners. The foreground has none: it is encoded for each client, and a codebook would save only 4 kbit/s. */
public final class Learners {
    public final Learner background;
    public final Learner midground;

    private final ReplicationSettings settings;
    private int editions;

    public Learners(ReplicationSettings settings) {
        this.settings = settings;
        background = new Learner(Level.BACKGROUND, settings.tickHz());
        midground = new Learner(Level.MIDGROUND, settings.tickHz());
    }

    /** How many there have been, at both levels. */
    int editions() {
        return editions;
    }

    /** Returns how many editions are new. */
    public int onTick(int actors, boolean isOverloaded) {
        int before = editions;
        editions += background.onTick((long) actors * settings.background().rateHz(), isOverloaded) ? 1 : 0;
        editions += midground.onTick(
                        (long) Math.min(actors, settings.midground().actors())
                                * settings.midground().rateHz(),
                        isOverloaded)
                ? 1
                : 0;
        return editions - before;
    }

    public void onPass(int clients) {
        background.onPass(clients);
        midground.onPass(clients);
    }
}
