package io.throng.engine.internal.takeover;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.text.SetupException;
import io.throng.engine.internal.counters.EngineCounter;
import io.throng.engine.internal.feed.Feeds;
import io.throng.engine.internal.feed.Peers;
import io.throng.engine.internal.journal.Schema;
import io.throng.engine.internal.journal.Section;
import io.throng.engine.internal.journal.WorldImage;
import io.throng.engine.internal.world.GameWorld;
import io.throng.engine.internal.world.Restoration;
import io.throng.link.internal.terms.Lines;
import io.throng.link.internal.terms.Notice;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An engine's role in its world, and the changes of that role. The world's thread only, unless a method says otherwise. */
public final class Succession {
    private static final Logger LOG = LoggerFactory.getLogger(Succession.class);

    /** How long a new primary keeps its line to the old one, to tell that one that it has been replaced. */
    private static final long FAREWELL_NS = 1_000_000_000L;

    /** A world that has not started, and the feeds of its gateways. */
    public record Stage(GameWorld world, Feeds feeds) {}

    private final long engineId;
    private final Stage stage;
    private final Peers peers;
    private final Supplier<Stage> spareStages;
    private final CompletableFuture<Boolean> leading = new CompletableFuture<>();
    private final CompletableFuture<Replacement> replaced = new CompletableFuture<>();
    private TakeoverSettings settings = new TakeoverSettings(TakeoverSettings.Start.NEW_WORLD, new NoArbiter());
    private @Nullable Lines lines;
    private String ownAddress = "";
    private LongSupplier clock = System::nanoTime;
    private int rehearsals;
    private @Nullable Primary primary;
    private @Nullable Follower follower;
    private long ledSinceNs;

    /**
     * How a primary lost its world.
     *
     * @param wasPlanned whether that was in a handover
     */
    public record Replacement(boolean wasPlanned, String description) {}

    /** @param spareStages makes the worlds in which a follower tries its image out */
    public Succession(long engineId, Stage stage, Peers peers, Supplier<Stage> spareStages) {
        this.engineId = engineId;
        this.stage = stage;
        this.peers = peers;
        this.spareStages = spareStages;
    }

    /**
     * Call this before the engine is first polled. Without it the engine starts a new world, and no other can follow it.
     *
     * @param toOthers reaches the world's other engines
     * @param rehearsalCount how many times a follower loads its first image. More than once only warms the JIT up.
     * @param time the clock that the engine is polled by
     */
    public void configure(TakeoverSettings chosen, Lines toOthers, int rehearsalCount, LongSupplier time) {
        if (chosen.start() != TakeoverSettings.Start.NEW_WORLD && !stage.world.parts.canBeTakenOver) {
            throw new SetupException(
                    "this build of the game cannot take a world over; have its GameMode.canBeTakenOver return true");
        }
        ownAddress = chosen.start() == TakeoverSettings.Start.NEW_WORLD ? "" : toOthers.ownAddress();
        settings = chosen;
        lines = toOthers;
        clock = time;
        rehearsals = rehearsalCount;
    }

    /** Starts the game, or starts to look for the primary. */
    public void start(long nowNs) {
        if (settings.start() == TakeoverSettings.Start.NEW_WORLD) {
            stage.world.loop.start();
            primary = newPrimary(engineId, new Arbiter.Term(1, engineId), nowNs);
            leading.complete(true);
        } else {
            stage.world.loop.checkFields();
            follower =
                    new Follower(engineId, ownAddress, settings, requireNonNull(lines), peers, new OwnEngine(), nowNs);
        }
    }

    /** Completes once this engine runs the world, or fails with a {@link SetupException} if it never will. Any thread. */
    public CompletableFuture<Boolean> leading() {
        return leading.copy();
    }

    /** Completes once another engine has taken this one's world. Any thread. */
    public CompletableFuture<Replacement> replaced() {
        return replaced.copy();
    }

    public boolean isPrimary() {
        return primary != null && primary.ending() == null;
    }

    public boolean isReplaced() {
        return replaced.isDone();
    }

    /** Whether the world's ticks run here now. */
    public boolean isTicking() {
        return primary != null && !primary.isStalled();
    }

    /** Whether this is the primary, and no other engine could take over. */
    public boolean isAlone() {
        return primary != null && primary.isAlone();
    }

    /** Whether a tick's output is waiting for the standby. */
    public boolean isAwaitingStandby() {
        return primary != null && primary.isAwaitingFollower();
    }

    public RoleStatus status() {
        return primary != null ? primary.status() : requireNonNull(follower).status();
    }

    /** A follower's duty cycle. Call it about every millisecond, beside the engine's poll. It does nothing on a primary. */
    public void follow(long nowNs) {
        if (follower == null) {
            return;
        }
        follower.poll(nowNs);
        SetupException failure = follower.failure();
        if (failure != null) {
            leading.completeExceptionally(failure);
        } else if (primary != null && nowNs - ledSinceNs > FAREWELL_NS) {
            follower.close();
            follower = null;
        }
    }

    public void onLinked(long peerId) {
        if (primary != null) {
            primary.onLinked(peerId);
        }
    }

    public void onNotice(Notice notice, long nowNs) {
        if (notice instanceof Notice.Inquiry inquiry) {
            peers.onInquiry(inquiry.peerId(), nowNs);
        } else if (notice instanceof Notice.Report report && primary != null && peers.isLinked(report.followerId())) {
            primary.onReport(report, nowNs);
        }
        advance(nowNs);
    }

    /** Checks the time limits. Call it whenever a tick is due. */
    public void advance(long nowNs) {
        if (primary == null) {
            return;
        }
        primary.advance(nowNs);
        Primary.Ending ending = primary.ending();
        if (ending != null && !replaced.isDone()) {
            replaced.complete(new Replacement(
                    ending == Primary.Ending.HANDED_OVER,
                    switch (ending) {
                        case HANDED_OVER -> "the world has been handed over to a new engine";
                        case TAKEN_OVER -> "a standby has taken the world over, because it could not hear this engine";
                        case FORGOTTEN ->
                            "the arbiter, " + settings.arbiter()
                                    + ", no longer has this world, so another engine has ended it or the arbiter has lost its data";
                    }));
        }
    }

    public void beforeTick() {
        requireNonNull(primary).beforeTick();
    }

    public void afterTick() {
        requireNonNull(primary).afterTick();
    }

    public void flush() {
        if (primary != null) {
            primary.flush();
        }
        peers.flush();
    }

    /** A primary sends its follower away, and a follower tells its primary that it is going. */
    public void beginStop() {
        if (primary != null) {
            primary.beginStop();
        } else {
            requireNonNull(follower).stop();
        }
    }

    /** The world has ended in a clean stop, so the arbiter need not keep its term. */
    public CompletableFuture<?> forgetWorld() {
        return requireNonNull(primary).forget();
    }

    private Primary newPrimary(long worldId, Arbiter.Term term, long nowNs) {
        List<String> engines = lines == null ? List.of() : lines.engines();
        return new Primary(worldId, term, stage.world, stage.feeds, peers, settings, engines, nowNs);
    }

    private final class OwnEngine implements Successor {
        @Override
        public void rehearse(long worldId, WorldImage image) {
            Schema running = Schema.read(image.read(Section.SCHEMA, ""));
            for (int left = Math.max(1, rehearsals); left > 0; left--) {
                Stage spare = spareStages.get();
                spare.world.loop.restore(image, spare.feeds::routeOf);
                spare.world.loop.rehearsePublishing();
            }
            rehearsals = 1;
            if (settings.start() == TakeoverSettings.Start.STANDBY && !running.isSameAs(stage.world.journal.schema())) {
                throw Follower.otherBuild();
            }
        }

        @Override
        public void load(long worldId, WorldImage image, boolean wasPlanned, long lastTickNs) {
            stage.feeds.setWorldId(worldId);
            stage.world.parts.releases.hold();
            Restoration restoration = stage.world.loop.restore(image, stage.feeds::routeOf);
            String failure = restoration.tellGame(wasPlanned, Duration.ofNanos(clock.getAsLong() - lastTickNs));
            if (failure != null && wasPlanned) {
                throw new SetupException(failure);
            }
            List<String> dropped = restoration.droppedMembers();
            if (!dropped.isEmpty()) {
                LOG.warn("This build of the game does not declare {}, so their state is dropped", dropped);
            }
        }

        @Override
        public void lead(long worldId, Arbiter.Term term, long nowNs) {
            primary = newPrimary(worldId, term, nowNs);
            ledSinceNs = nowNs;
            peers.flush();
            stage.world.parts.releases.stopHolding();
            stage.world.parts.counters.add(EngineCounter.TAKEOVERS);
            LOG.info("Took the world over at tick {}, in term {}", stage.world.tick(), term.number());
            leading.complete(true);
        }
    }

    /** Stands in where nothing links engines, as in an embedded host. */
    private static final class NoArbiter implements Arbiter {
        @Override
        public CompletableFuture<Optional<Term>> compareAndSet(long worldId, @Nullable Term expected, Term next) {
            return read(worldId);
        }

        @Override
        public CompletableFuture<Optional<Term>> read(long worldId) {
            return CompletableFuture.failedFuture(new IllegalStateException("this engine was given none"));
        }

        @Override
        public CompletableFuture<?> forget(long worldId) {
            return CompletableFuture.completedFuture(true);
        }
    }
}
