package io.throng.engine.internal.takeover;

import static java.util.Objects.requireNonNullElse;

import io.throng.base.internal.limits.AwakeClock;
import io.throng.base.internal.text.Escapes;
import io.throng.engine.internal.counters.EngineCounter;
import io.throng.engine.internal.feed.Feeds;
import io.throng.engine.internal.feed.Peers;
import io.throng.engine.internal.world.GameWorld;
import io.throng.link.internal.batch.Batch;
import io.throng.link.internal.sbe.FollowerStage;
import io.throng.link.internal.terms.Notice;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** The part of the engine that runs the world which deals with its follower. It has one at a time, and other engines wait. */
final class Primary {
    private static final Logger LOG = LoggerFactory.getLogger(Primary.class);

    /** The primary's own pauses and long ticks count for no more than this toward its follower's time limits. */
    private static final long MAX_STEP_NS = 100_000_000;

    /** How long a follower that is not in sync may be silent. It says nothing while it tries the world out. */
    private static final long JOINING_SILENCE_NS = 30_000_000_000L;

    /** As {@link #JOINING_SILENCE_NS}, while another engine is waiting for the follower's place. */
    private static final long CONTESTED_SILENCE_NS = 5_000_000_000L;

    /** How long the new engine of a handover has to load the last tick and to win its term. */
    private static final long LOADING_NS = 5_000_000_000L;

    /** Why this engine no longer runs the world. */
    enum Ending {
        HANDED_OVER,
        TAKEN_OVER,
        FORGOTTEN
    }

    private final long worldId;
    private final GameWorld world;
    private final Feeds feeds;
    private final Peers peers;
    private final TakeoverSettings settings;
    private final List<String> engines;
    private final AwakeClock clock;
    private final Batch batch = new Batch();
    private Arbiter.Term term;
    private @Nullable FollowerFeed follower;

    /** The last follower that was dropped, whose reports are answered with its dismissal. */
    private @Nullable FollowerFeed dropped;

    /** For the present term before a follower begins, or for the next one in order to go on without a follower. */
    private @Nullable Claim claim;

    private @Nullable Handover handover;
    private @Nullable Ending ending;
    private boolean isKnownToArbiter;
    private boolean isStopping;
    private long nowNs;

    Primary(
            long worldId,
            Arbiter.Term term,
            GameWorld world,
            Feeds feeds,
            Peers peers,
            TakeoverSettings settings,
            List<String> engines,
            long timeNs) {
        this.worldId = worldId;
        this.term = term;
        this.world = world;
        this.feeds = feeds;
        this.peers = peers;
        this.settings = settings;
        this.engines = engines;
        clock = new AwakeClock(MAX_STEP_NS, timeNs);
        isKnownToArbiter = term.number() > 1;
        announce();
    }

    @Nullable
    Ending ending() {
        return ending;
    }

    /** Whether no other engine could take over. */
    boolean isAlone() {
        return follower == null || !follower.isInSync;
    }

    /** Whether the world has to stand still, because none of its output could be released. */
    boolean isStalled() {
        return ending != null
                || (handover != null && handover.hasStopped())
                || (follower != null
                        && follower.isInSync
                        && follower.overdueNs(nowNs) > settings.timeout().toNanos());
    }

    RoleStatus status() {
        FollowerFeed feed = follower;
        boolean isStandingStill = ending == null && claim != null && isStalled();
        return new RoleStatus(
                ending == null ? RoleStatus.Role.PRIMARY : RoleStatus.Role.REPLACED,
                term.number(),
                (feed == null || ending != null)
                        ? null
                        : (feed.isInSync && feed.dismissal == null && !isStandingStill)
                                ? RoleStatus.Role.STANDBY
                                : RoleStatus.Role.JOINING,
                feed == null ? 0 : feed.lagTicks(),
                feed == null ? 0 : feed.lagNs(nowNs),
                (claim != null && isStandingStill)
                        ? "the standby is silent, and "
                                + requireNonNullElse(claim.trouble(), "the arbiter has yet to answer")
                        : null);
    }

    /** The world is ending, so no other engine may carry it on. */
    void beginStop() {
        isStopping = true;
        dismiss("the running engine is stopping", false);
    }

    /** Call it once the world has ended. */
    CompletableFuture<?> forget() {
        return isKnownToArbiter ? settings.arbiter().forget(worldId) : CompletableFuture.completedFuture(true);
    }

    /** A follower that has dialled again may have missed part of the journal. */
    void onLinked(long peerId) {
        if (follower != null && follower.id == peerId) {
            dismiss("its link was broken", false);
        }
    }

    void onReport(Notice.Report report, long timeNs) {
        nowNs = clock.advanceTo(timeNs);
        FollowerFeed feed = follower;
        if (feed != null && feed.id == report.followerId() && feed.epoch == report.epoch()) {
            onProgress(feed, report);
        } else if (feed != null && feed.id == report.followerId() && feed.epoch < report.epoch()) {
            onLeft(feed, "it has started again");
        } else if (report.stage() == FollowerStage.JOINING && report.lastTick() == 0 && !isDropped(report)) {
            onApplicant(report);
        } else if (report.stage() != FollowerStage.LEFT) {
            Notice.Dismissal last = (dropped != null && isDropped(report)) ? dropped.dismissal : null;
            reply(
                    report.followerId(),
                    requireNonNullElse(
                            last, new Notice.Dismissal(report.epoch(), false, "the primary has gone on without it")));
        }
        advance(timeNs);
    }

    /** Checks the time limits, and the arbiter's answer. */
    void advance(long timeNs) {
        nowNs = clock.advanceTo(timeNs);
        if (ending != null) {
            return;
        }
        FollowerFeed feed = follower;
        String failure = handover == null ? null : handover.failure(nowNs);
        if (failure != null) {
            dismiss(failure, true);
        } else if (feed != null
                && !feed.isInSync
                && (feed.isOverflowing() || nowNs - feed.heardNs > JOINING_SILENCE_NS)) {
            dismiss("it cannot keep up with the primary", false);
        } else if (feed != null && feed.isInSync && claim == null && isOverdue(feed)) {
            claim = new Claim(settings.arbiter(), worldId, term, new Arbiter.Term(term.number() + 1, term.engineId()));
        }
        if (claim != null) {
            settle(claim);
        }
        feeds.setIgnoringInput(isStalled() || (handover != null && handover.isDraining()));
    }

    void beforeTick() {
        FollowerFeed feed = follower;
        if (feed != null
                && feed.isReady
                && !feed.isInSync
                && feed.overdueNs(nowNs) < settings.timeout().toNanos() / 4) {
            feed.isInSync = true;
            world.parts.releases.hold();
            handover = feed.wantsHandover ? new Handover(world, nowNs) : null;
            LOG.info(feed.wantsHandover ? "A new engine is ready for a handover" : "A standby is in sync");
        }
        if (handover != null) {
            handover.beforeTick(nowNs);
        }
    }

    void afterTick() {
        FollowerFeed feed = follower;
        if (feed == null || feed.dismissal != null || (!feed.hasBegun && claim != null)) {
            return;
        }
        if (!feed.hasBegun) {
            feed.hasBegun = true;
            world.journal.open();
        }
        world.journal.prepare();
        boolean isLast = handover != null && handover.afterTick(nowNs);
        batch.clear();
        new TickHeader(
                        world.tick(),
                        term,
                        settings.build(),
                        feed.isInSync,
                        isLast,
                        feed.lagNs(nowNs),
                        feeds.heardGateways())
                .write(batch);
        world.journal.drainTo(batch);
        if (batch.length() > FollowerFeed.MAX_BATCH_BYTES) {
            dismiss(
                    "the world's state takes " + (batch.length() >> 20) + " MiB, over the limit of "
                            + (FollowerFeed.MAX_BATCH_BYTES >> 20),
                    true);
        } else {
            feed.send(world.tick(), batch, nowNs);
        }
        feeds.setIgnoringInput(isLast || (handover != null && handover.isDraining()));
    }

    void flush() {
        if (follower != null) {
            follower.flush();
        }
    }

    /** Whether a tick's output is waiting for the follower. */
    boolean isAwaitingFollower() {
        return follower != null && follower.isInSync && follower.lagTicks() > 0;
    }

    private boolean isOverdue(FollowerFeed feed) {
        return feed.overdueNs(nowNs) > settings.timeout().toNanos() / 2
                || (handover != null && handover.stoppedForNs(nowNs) > LOADING_NS);
    }

    private boolean isDropped(Notice.Report report) {
        return dropped != null && dropped.id == report.followerId() && dropped.epoch == report.epoch();
    }

    private void onApplicant(Notice.Report report) {
        FollowerFeed feed = follower;
        String trouble = claim == null ? null : claim.trouble();
        if (!world.parts.canBeTakenOver) {
            refuse(
                    report,
                    "the running game cannot be taken over; have its GameMode.canBeTakenOver return true, and start the world again",
                    true);
        } else if (isStopping) {
            refuse(report, "the running engine is stopping", report.wantsHandover());
        } else if (trouble != null) {
            refuse(report, "for the running engine, " + trouble, report.wantsHandover());
        } else if (feed != null && report.wantsHandover() && !feed.wantsHandover) {
            dismiss("a handover has its place for now", false);
        } else if (feed != null && !feed.isInSync && nowNs - feed.heardNs > CONTESTED_SILENCE_NS) {
            dismiss("it has fallen silent", false);
        } else if (feed != null) {
            refuse(
                    report,
                    feed.wantsHandover ? "another handover is under way" : "the primary already has a standby",
                    report.wantsHandover());
        } else if (claim == null) {
            follower = new FollowerFeed(report, peers.outletOf(report.followerId()), nowNs);
            // With no follower, this engine is surely the primary, so it may write its term where there is none.
            claim = new Claim(settings.arbiter(), worldId, null, term);
            isKnownToArbiter = true;
            announce();
        }
    }

    private void onProgress(FollowerFeed feed, Notice.Report report) {
        feed.heardNs = nowNs;
        if (report.stage() == FollowerStage.LEADING) {
            end(Ending.TAKEN_OVER);
        } else if (report.stage() == FollowerStage.LEFT) {
            onLeft(feed, report.reason());
        } else if (feed.dismissal != null) {
            reply(feed.id, feed.dismissal);
        } else {
            feed.isReady = report.stage() == FollowerStage.READY;
            feed.onAcknowledged(report.lastTick(), nowNs);
            world.parts.releases.release(report.lastTick());
        }
    }

    /** The follower has promised never to take over, so the arbiter need not be asked. */
    private void onLeft(FollowerFeed feed, String reason) {
        if (feed.dismissal == null) {
            LOG.warn(
                    "The {} has left, and the world goes on here: {}",
                    feed.wantsHandover ? "new engine" : "standby",
                    Escapes.line(reason));
        }
        drop(feed);
    }

    private void settle(Claim pending) {
        Claim.Outcome outcome = pending.poll(nowNs);
        FollowerFeed feed = follower;
        if (outcome == Claim.Outcome.PENDING) {
            if (feed != null && !feed.hasBegun && pending.trouble() != null) {
                dismiss("for the running engine, " + pending.trouble(), feed.wantsHandover);
            }
            return;
        }
        claim = null;
        if (outcome != Claim.Outcome.WON) {
            end(outcome == Claim.Outcome.LOST ? Ending.TAKEN_OVER : Ending.FORGOTTEN);
        } else if (!pending.next.equals(term)) {
            term = pending.next;
            if (feed != null) {
                world.parts.counters.add(EngineCounter.STANDBYS_LOST);
                dismiss("it did not answer the primary in time", feed.wantsHandover);
                drop(feed);
            }
            announce();
        }
    }

    /** A follower that is in sync is dropped only once it has left, or the next term has been won. Output is held until then. */
    private void dismiss(String reason, boolean isFinal) {
        FollowerFeed feed = follower;
        if (feed == null || feed.dismissal != null) {
            return;
        }
        LOG.atLevel(isStopping ? Level.INFO : Level.WARN)
                .log("Going on without the {}: {}", feed.wantsHandover ? "new engine" : "standby", reason);
        var notice = new Notice.Dismissal(feed.epoch, isFinal || (isStopping && feed.wantsHandover), reason);
        feed.dismiss(notice, nowNs);
        reply(feed.id, notice);
        world.journal.close();
        if (!feed.isInSync) {
            drop(feed);
        } else if (handover != null && !handover.hasStopped()) {
            cancelHandover();
        }
    }

    private void drop(FollowerFeed feed) {
        dropped = feed;
        follower = null;
        cancelHandover();
        world.journal.close();
        world.parts.releases.stopHolding();
        announce();
    }

    private void cancelHandover() {
        if (handover != null) {
            handover.cancel();
            handover = null;
        }
    }

    private void end(Ending how) {
        ending = (how == Ending.TAKEN_OVER && handover != null && handover.hasStopped()) ? Ending.HANDED_OVER : how;
        peers.setStanding(Notice.Standing.NONE);
    }

    private void announce() {
        peers.setStanding(
                new Notice.Standing(worldId, term.number(), follower == null ? "" : follower.address, engines));
    }

    private void refuse(Notice.Report report, String reason, boolean isFinal) {
        reply(report.followerId(), new Notice.Dismissal(report.epoch(), isFinal, reason));
    }

    /** A reply that cannot be sent is not kept, since the follower will report again. */
    private void reply(long followerId, Notice.Dismissal notice) {
        notice.offerTo(peers.outletOf(followerId));
    }
}
