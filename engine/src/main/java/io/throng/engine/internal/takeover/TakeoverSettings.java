package io.throng.engine.internal.takeover;

import io.throng.base.internal.text.Check;
import java.time.Duration;

/**
 * How an engine works with the others of its world.
 *
 * @param timeout how long a standby hears nothing before it takes over. A primary waits half as long for its standby, so that it is
 *     the one to carry on when only the link between the two has failed.
 * @param build a fingerprint of the game's code, which a standby has to share with its primary
 */
public record TakeoverSettings(Start start, Arbiter arbiter, Duration timeout, long build) {
    public static final int DEFAULT_TIMEOUT_MS = 700;

    /** How an engine comes by its world. */
    public enum Start {
        NEW_WORLD,
        STANDBY,
        HANDOVER
    }

    public TakeoverSettings {
        Check.range("--takeover-after in ms", timeout.toMillis(), 300, 30_000);
    }

    public TakeoverSettings(Start start, Arbiter arbiter) {
        this(start, arbiter, Duration.ofMillis(DEFAULT_TIMEOUT_MS), 0);
    }

    public TakeoverSettings withBuild(long fingerprint) {
        return new TakeoverSettings(start, arbiter, timeout, fingerprint);
    }
}
