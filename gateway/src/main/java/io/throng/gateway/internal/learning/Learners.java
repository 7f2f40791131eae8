package io.throng.gateway.internal.learning;

import io.throng.model.Level;
import io.throng.model.internal.settings.ReplicationSettings;

/** A gateway's learners. The foreground has none: it is encoded most often, and a codebook would save only 4 kbit/s. */
public final class Learners {
    public final Learner background;
    public final Learner midground;

    private final ReplicationSettings settings;
    private int codebookCount;

    public Learners(ReplicationSettings settings) {
        this.settings = settings;
        background = new Learner(Level.BACKGROUND, settings.tickHz());
        midground = new Learner(Level.MIDGROUND, settings.tickHz());
    }

    /** How many codebooks have been published, at both levels together. */
    int codebookCount() {
        return codebookCount;
    }

    /** Returns how many codebooks are new. */
    public int onTick(int actors, boolean isOverloaded) {
        int before = codebookCount;
        codebookCount += background.onTick((long) actors * settings.background().rateHz(), isOverloaded) ? 1 : 0;
        codebookCount += midground.onTick(
                        (long) Math.min(actors, settings.midground().actors())
                                * settings.midground().rateHz(),
                        isOverloaded)
                ? 1
                : 0;
        return codebookCount - before;
    }

    public void onPass(int clients) {
        background.onPass(clients);
        midground.onPass(clients);
    }
}
