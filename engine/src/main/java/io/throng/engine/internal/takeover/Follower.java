package io.throng.engine.internal.takeover;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.throng.base.internal.bits.MalformedException;
import io.throng.base.internal.limits.AwakeClock;
import io.throng.base.internal.text.Escapes;
import io.throng.base.internal.text.SetupException;
import io.throng.engine.internal.feed.Peers;
import io.throng.link.internal.batch.Chunk;
import io.throng.link.internal.sbe.FollowerStage;
import io.throng.link.internal.terms.EngineChoice;
import io.throng.link.internal.terms.Lines;
import io.throng.link.internal.terms.Notice;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * An engine that does not run the world yet. It finds the primary and keeps an image of the world. As a standby it takes over when the
 * primary falls silent. In a handover it takes over at the primary's last tick, and fails if anything is in the way.
 */
final class Follower implements EngineChoice.Listener {
    private static final Logger LOG = LoggerFactory.getLogger(Follower.class);
    private static final long REPORT_NS = 100_000_000;

    /** How long after a dismissal the follower applies again. A handover that has displaced a standby applies sooner than that. */
    private static final long RETRY_NS = 500_000_000;

    /** How long a handover waits for a primary, for the arbiter, or for the gateways to reach it. */
    private static final long PATIENCE_NS = 15_000_000_000L;

    private final long id;
    private final TakeoverSettings settings;
    private final boolean wantsHandover;
    private final String ownAddress;
    private final EngineChoice engines;
    private final Peers peers;
    private final Successor successor;
    private final AwakeClock clock;
    private final Chunk chunk = new Chunk();

    /** Null while the follower has no image, and is not asking for one. */
    private @Nullable JournalReader reader;

    private long worldId;
    private int epoch;
    private FollowerStage stage = FollowerStage.LEFT;
    private String leftBecause = "";

    /** Checks that the arbiter is the primary's, by asking for the term that it should already have. */
    private @Nullable Claim check;

    /** Null until the check has been won. */
    private @Nullable ArbiterWatch watch;

    /** For the next term. Until the arbiter answers, the follower has to keep its image, since it may have won. */
    private @Nullable Claim claim;

    private boolean isLoaded;
    private boolean isStopped;
    private boolean isLinkNew;
    private boolean owesReport;
    private @Nullable String trouble;
    private @Nullable SetupException failure;

    private long polledNs;
    private long tickHeardNs;

    // Times on the awake clock.
    private long nowNs;
    private long reportedNs;
    private long leftNs = -RETRY_NS;
    private long waitingSinceNs;

    Follower(
            long id,
            String ownAddress,
            TakeoverSettings settings,
            Lines lines,
            Peers peers,
            Successor successor,
            long timeNs) {
        this.id = id;
        this.settings = settings;
        this.ownAddress = ownAddress;
        this.peers = peers;
        this.successor = successor;
        wantsHandover = settings.start() == TakeoverSettings.Start.HANDOVER;
        engines = new EngineChoice(id, lines, this, timeNs);
        clock = new AwakeClock(timeNs);
    }

    /** A standby with another build would change the game without notice, at the moment of a crash. */
    static SetupException otherBuild() {
        return new SetupException(
                "the running engine has another build of the game; give a standby the same --game, or use --handover to change the build");
    }

    /** Why this engine has given up, or null. */
    @Nullable
    SetupException failure() {
        return failure;
    }

    RoleStatus status() {
        TickHeader header = header();
        return new RoleStatus(
                header == null
                        ? RoleStatus.Role.WAITING
                        : header.isHeld() ? RoleStatus.Role.STANDBY : RoleStatus.Role.JOINING,
                header == null ? 0 : header.term().number(),
                null,
                0,
                header == null ? 0 : header.lagNs(),
                header == null ? requireNonNullElse(trouble, "no primary answers") : obstacle(header));
    }

    void poll(long timeNs) {
        polledNs = timeNs;
        nowNs = clock.advanceTo(timeNs);
        try {
            engines.poll(timeNs);
            if (stage != FollowerStage.LEADING && failure == null && !isStopped) {
                advance(timeNs);
            }
        } catch (SetupException e) {
            failure = e;
            leave(String.valueOf(e.getMessage()));
        }
        if (epoch != 0 && (owesReport || nowNs - reportedNs >= REPORT_NS)) {
            report();
        }
    }

    /** The process is stopping. */
    void stop() {
        isStopped = true;
        if (claim == null && stage != FollowerStage.LEADING) {
            leave("it is stopping");
            report();
        }
    }

    void close() {
        engines.close();
    }

    @Override
    public void onChosen() {
        isLinkNew = true;
    }

    @Override
    public void onMessage(DirectBuffer buffer, int offset, int length) {
        JournalReader current = reader;
        if (current == null || isLinkNew || stage == FollowerStage.LEADING) {
            return;
        }
        if (Notice.read(buffer, offset, length) instanceof Notice.Dismissal dismissal) {
            if (dismissal.epoch() == epoch && claim == null) {
                onDismissed(dismissal);
            }
        } else if (chunk.wrap(buffer, offset, length) && chunk.epoch() == epoch) {
            try {
                tickHeardNs = polledNs;
                boolean wasInSync = current.header != null && current.header.isHeld();
                current.onChunk(chunk, this::report);
                if (!wasInSync && !wantsHandover && current.header != null && current.header.isHeld()) {
                    LOG.info(
                            "This standby is in sync, in term {}",
                            current.header.term().number());
                }
            } catch (MalformedException e) {
                // The image may be half changed, so it is of no use even if a term has been won.
                claim = null;
                leave("its copy of the world is broken: " + e.getMessage());
            }
        }
    }

    private @Nullable TickHeader header() {
        return reader == null ? null : reader.header;
    }

    private void advance(long timeNs) {
        TickHeader header = header();
        if (watch != null && !wantsHandover) {
            watch.poll(nowNs);
        }
        if (claim != null) {
            settle(claim, timeNs);
        } else if (isLinkNew || (reader == null && nowNs - leftNs >= RETRY_NS && engines.address() != null)) {
            apply();
        } else if (header == null) {
            checkPatience(requireNonNullElse(
                    trouble,
                    "no running engine answers; check that it runs, and that --aeron-dir or --engine names it"));
        } else if (stage == FollowerStage.JOINING) {
            prepare(header);
        } else if (header.isLast()
                || (header.isHeld() && engines.silentNs() > settings.timeout().toNanos())) {
            if (header.isLast()) {
                load(true);
            } else {
                LOG.warn(
                        "The primary has been silent for {} ms, so this engine asks for the next term",
                        engines.silentNs() / 1_000_000);
            }
            claim = new Claim(
                    settings.arbiter(),
                    worldId,
                    header.term(),
                    new Arbiter.Term(header.term().number() + 1, id));
            settle(claim, timeNs);
        } else if (!header.isHeld() && engines.silentNs() > PATIENCE_NS) {
            leave("the primary has fallen silent");
        }
    }

    /** Starts a new epoch, which asks the primary for the whole world. */
    private void apply() {
        leave("it has found another link to the primary");
        isLinkNew = false;
        if (engines.address() != null) {
            engines.checkAddresses();
            worldId = engines.worldId();
            reader = new JournalReader(++epoch);
            stage = FollowerStage.JOINING;
        }
    }

    /** Makes sure that this engine could take over, before it says so. */
    private void prepare(TickHeader header) {
        if (check == null) {
            trouble = null;
            if (!wantsHandover && header.build() != settings.build()) {
                throw otherBuild();
            }
            successor.rehearse(worldId, requireNonNull(reader).image);
            check = new Claim(settings.arbiter(), worldId, header.term(), header.term());
            waitingSinceNs = nowNs;
            return;
        }
        Claim.Outcome outcome = watch != null ? Claim.Outcome.WON : check.poll(nowNs);
        if (watch == null && outcome == Claim.Outcome.WON) {
            watch = new ArbiterWatch(settings.arbiter(), worldId, nowNs);
        }
        if (outcome == Claim.Outcome.UNKNOWN) {
            throw new SetupException(
                    "this engine's arbiter, " + settings.arbiter()
                            + ", is not the running engine's; give both the same --arbiter, which has to be etcd if they are on different machines");
        } else if (outcome == Claim.Outcome.LOST) {
            leave("the primary has gone on without it");
        } else if (watch != null && (!wantsHandover || obstacle(header) == null)) {
            stage = FollowerStage.READY;
            owesReport = true;
        } else {
            checkPatience(requireNonNullElse(obstacle(header), "the arbiter has not answered"));
        }
    }

    /** What would keep this engine from taking over, or from reaching every player afterwards. */
    private @Nullable String obstacle(TickHeader header) {
        String withArbiter = claim != null
                ? claim.trouble()
                : watch != null ? watch.trouble() : check != null ? check.trouble() : null;
        if (withArbiter != null) {
            return withArbiter;
        }
        return header.gateways().stream()
                .filter(gateway -> !peers.isListening(gateway))
                .findFirst()
                .map(
                        gateway -> "gateway " + Long.toHexString(gateway)
                                + " has not reached this engine; check that it can dial this engine's --link or --aeron-dir, and its free shared memory")
                .orElse(null);
    }

    private void checkPatience(String reason) {
        if (wantsHandover && nowNs - waitingSinceNs > PATIENCE_NS) {
            throw new SetupException(reason);
        }
    }

    private void settle(Claim pending, long timeNs) {
        Claim.Outcome outcome = pending.poll(nowNs);
        if (outcome == Claim.Outcome.WON) {
            if (!isLoaded) {
                load(false);
            }
            successor.lead(worldId, pending.next, timeNs);
            stage = FollowerStage.LEADING;
            owesReport = true;
            claim = null;
            reader = null;
        } else if (outcome != Claim.Outcome.PENDING) {
            claim = null;
            onDismissed(new Notice.Dismissal(
                    epoch,
                    isLoaded,
                    outcome == Claim.Outcome.LOST
                            ? "the primary has gone on without this engine, which was too slow to answer it"
                            : "the arbiter no longer has this world"));
        }
    }

    private void load(boolean wasPlanned) {
        isLoaded = true;
        successor.load(worldId, requireNonNull(reader).image, wasPlanned, tickHeardNs);
    }

    private void onDismissed(Notice.Dismissal dismissal) {
        if (dismissal.isFinal()) {
            throw new SetupException(Escapes.line(dismissal.reason()));
        }
        if (!dismissal.reason().equals(trouble)) {
            LOG.info("Waiting to follow: {}", Escapes.line(dismissal.reason()));
        }
        trouble = dismissal.reason();
        leave(dismissal.reason());
    }

    /** Throws the image away. Its report then promises the primary that this epoch will never take over. */
    private void leave(String reason) {
        reader = null;
        check = null;
        watch = null;
        stage = FollowerStage.LEFT;
        leftBecause = reason;
        leftNs = nowNs;
        owesReport = true;
        peers.setStanding(Notice.Standing.NONE);
    }

    private void report() {
        TickHeader header = header();
        if (header != null && header.isHeld()) {
            peers.setStanding(new Notice.Standing(worldId, 0, ""));
        }
        String reason = stage == FollowerStage.LEFT ? leftBecause : "";
        // Over a new link the primary may be another engine, which this epoch has nothing to do with.
        owesReport = isLinkNew
                || !new Notice.Report(
                                id,
                                epoch,
                                stage,
                                wantsHandover,
                                reader == null ? 0 : reader.lastTick(),
                                ownAddress,
                                reason)
                        .offerTo(engines);
        reportedNs = nowNs;
    }
}
