package io.throng.gateway.internal.learning;

import io.throng.protocol.internal.packet.ReliableSender;
import org.jspecify.annotations.Nullable;

/** Brings one client's codebooks up to date over the bulk stream, one at a time: first those in use, then those that are next. */
public final class CodebookFeed {
    private final Learners learners;

    // The newest two that the client has acknowledged at each level.
    private @Nullable CodebookVersion background;
    private @Nullable CodebookVersion backgroundBefore;
    private @Nullable CodebookVersion midground;
    private @Nullable CodebookVersion midgroundBefore;

    private int editionsSeen;
    private @Nullable CodebookVersion sending;
    private boolean isSendingBackground;
    private long sendingEnd;

    public CodebookFeed(Learners learners) {
        this.learners = learners;
    }

    /** Whether the client can decode what was coded with this, which is null for no codebook. */
    @SuppressWarnings("ReferenceEquality")
    public boolean holds(@Nullable CodebookVersion edition) {
        return edition == null
                || edition == background
                || edition == midground
                || edition == backgroundBefore
                || edition == midgroundBefore;
    }

    /** Whether it holds this, or is going to. A client that was catching up may have skipped a codebook altogether. */
    public boolean willHold(@Nullable CodebookVersion edition) {
        return isBehind() || holds(edition);
    }

    /** Whether there is a codebook that the client has yet to acknowledge. */
    public boolean isBehind() {
        return editionsSeen != learners.editions();
    }

    /** Whether a level is paused for this client, because it lacks the codebook in use. */
    public boolean isHoldingUp() {
        return isBehind() && !(holds(learners.background.inUse()) && holds(learners.midground.inUse()));
    }

    /** Takes in what has been acknowledged, and queues the next codebook. Call it on each pass while {@link #isBehind}. */
    public void advance(ReliableSender bulk) {
        if (sending != null && bulk.acknowledged() >= sendingEnd) {
            keep(sending);
            sending = null;
        }
        if (sending == null
                && !start(learners.midground.inUse(), false, bulk)
                && !start(learners.background.inUse(), true, bulk)
                && !start(learners.midground.next(), false, bulk)
                && !start(learners.background.next(), true, bulk)) {
            editionsSeen = learners.editions();
        }
        // A client that is still catching up does not hold up the others.
        if (!isHoldingUp()) {
            await(learners.midground.next());
            await(learners.background.next());
        }
    }

    private void await(@Nullable CodebookVersion next) {
        if (next != null && !holds(next)) {
            next.awaiting++;
        }
    }

    private boolean start(@Nullable CodebookVersion edition, boolean isBackground, ReliableSender bulk) {
        if (edition == null || holds(edition)) {
            return false;
        }
        bulk.addShared(edition.message);
        sending = edition;
        isSendingBackground = isBackground;
        sendingEnd = bulk.end();
        return true;
    }

    private void keep(CodebookVersion edition) {
        if (isSendingBackground) {
            backgroundBefore = background;
            background = edition;
        } else {
            midgroundBefore = midground;
            midground = edition;
        }
    }
}
