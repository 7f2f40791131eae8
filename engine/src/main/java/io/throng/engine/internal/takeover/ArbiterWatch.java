package io.throng.engine.internal.takeover;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads the world's term now and then, so that a standby reports a lost arbiter before it needs one. */
final class ArbiterWatch {
    private static final Logger LOG = LoggerFactory.getLogger(ArbiterWatch.class);
    private static final long PERIOD_NS = 2_000_000_000L;

    private final Arbiter arbiter;
    private final long worldId;
    private @Nullable CompletableFuture<Optional<Arbiter.Term>> answer;
    private @Nullable String trouble;
    private long answeredNs;

    ArbiterWatch(Arbiter arbiter, long worldId, long nowNs) {
        this.arbiter = arbiter;
        this.worldId = worldId;
        answeredNs = nowNs;
    }

    void poll(long nowNs) {
        if (answer == null && nowNs - answeredNs >= PERIOD_NS) {
            answer = arbiter.read(worldId);
        }
        if (answer == null || !answer.isDone()) {
            return;
        }
        boolean wasWell = trouble == null;
        try {
            trouble = answer.join().isPresent() ? null : "the arbiter, " + arbiter + ", no longer has this world";
        } catch (CompletionException e) {
            trouble = Claim.describeSilence(arbiter, e);
        }
        if (wasWell && trouble != null) {
            LOG.warn("This standby could not take over, because {}", trouble);
        } else if (!wasWell && trouble == null) {
            LOG.info("The arbiter answers again");
        }
        answer = null;
        answeredNs = nowNs;
    }

    /** What was wrong with the last answer, or null. */
    @Nullable
    String trouble() {
        return trouble;
    }
}
