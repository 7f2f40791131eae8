package io.throng.loadtest.internal.run;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.text.SetupException;
import io.throng.engine.internal.takeover.RoleStatus;
import io.throng.engine.internal.takeover.TakeoverSettings;
import io.throng.loadtest.internal.audit.CallBook;
import io.throng.loadtest.internal.audit.CallLog;
import io.throng.loadtest.internal.child.Child;
import io.throng.loadtest.internal.child.ChildLink;
import io.throng.loadtest.internal.child.EngineChild;
import io.throng.loadtest.internal.scenario.Scenario;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import org.agrona.IoUtil;
import org.jspecify.annotations.Nullable;

/**
 * A run's engine processes: the primary, any standby, and the new engine of a handover. Questions go to whichever runs the world, and
 * totals span a change of engine. A run has at most one such change.
 */
final class Engines implements AutoCloseable {
    private static final int PATIENCE_SECONDS = 60;
    private static final long POLL_NS = 100_000_000;

    private final LoadSettings settings;
    private final ChildLink link;
    private final List<Child> all = new CopyOnWriteArrayList<>();
    private Child primary;
    private @Nullable Child standby;
    private int lastTick;

    /** The engine that is to take over, until it has. */
    private @Nullable Child successor;

    private boolean isSuccessorStarting;
    private @Nullable Former former;

    /** The counters of the engines that have gone. */
    private final Map<String, Long> pastCounters = new TreeMap<>();

    /** What the primary used while it was the standby. */
    private double standbyCpuSeconds;

    /** The engine that has been replaced, or is about to be, and what is known of it. */
    private static final class Former {
        final Child process;

        /** Its books as its log of calls began. */
        final Map<String, CallBook> books;

        /** The tick from which its successor carried on. */
        int lastTick;

        double cpuSeconds;
        double peakResidentMb;
        boolean isDismissed;

        Former(Child process, Map<String, CallBook> books) {
            this.process = process;
            this.books = books;
            read();
        }

        /** The operating system has no figures for a process that has exited, so the last ones stay. */
        void read() {
            double cpu = process.cpuSeconds();
            double resident = process.peakResidentMb();
            cpuSeconds = Double.isNaN(cpu) ? cpuSeconds : cpu;
            peakResidentMb = Double.isNaN(resident) ? peakResidentMb : resident;
        }
    }

    /** Starts the first engine's process, but not yet its world. */
    Engines(LoadSettings settings, ChildLink link) {
        this.settings = settings;
        this.link = link;
        primary = launch("engine");
    }

    void startWorld() {
        primary.ask(EngineChild.START, start(TakeoverSettings.Start.NEW_WORLD), Boolean.class);
    }

    /** Starts a standby, and waits until it is in sync. */
    void addStandby() {
        standby = launch("standby");
        standby.ask(EngineChild.START, start(TakeoverSettings.Start.STANDBY), Boolean.class);
        awaitSync(standby);
    }

    /** Stops the standby, if there still is one, so that a long query cannot make it take over. */
    void removeStandby() {
        if (standby != null) {
            keepCounters(standby);
            standby.close();
            standby = null;
        }
    }

    /** Starts a new engine that takes the world over, and does not wait for it. See {@link #isChangeOver}. */
    void beginHandover() {
        beginChange();
        successor = launch("new-engine");
        successor.send(EngineChild.START, start(TakeoverSettings.Start.HANDOVER));
        isSuccessorStarting = true;
    }

    /** Kills or suspends the primary, and waits until the standby has taken over. */
    void inject(Fault fault) {
        Child next = requireNonNull(standby);
        awaitSync(next);
        keepCounters(primary);
        beginChange();
        standbyCpuSeconds = next.cpuSeconds();
        if (fault == Fault.KILL) {
            primary.kill();
        } else {
            primary.suspend();
        }
        successor = next;
        standby = null;
        awaitSuccessor();
    }

    /** Lets a suspended engine run again. */
    void wake() {
        requireNonNull(former).process.resume();
    }

    /**
     * Whether the new engine runs the world, and the old one is dead or knows that it has been replaced. That one then exits, as it
     * does in production. Do not ask while it is suspended.
     */
    boolean isChangeOver() {
        Former old = requireNonNull(former);
        if (!old.isDismissed && promoteIfLeading() && hasYielded(old.process)) {
            old.read();
            old.process.dismiss();
            old.isDismissed = true;
        }
        return old.isDismissed;
    }

    /** Asks the engine that runs the world. */
    <T> T ask(String command, Object argument, Class<T> answer) {
        try {
            return primary.ask(command, argument, answer);
        } catch (SetupException e) {
            if (successor == null || !primary.isAlive() || !standing(primary).replaced()) {
                throw e;
            }
            awaitSuccessor();
            return primary.ask(command, argument, answer);
        }
    }

    EngineChild.Progress progress() {
        EngineChild.Progress progress = ask(EngineChild.PROGRESS, "", EngineChild.Progress.class);
        lastTick = progress.tick();
        if (settings.workload().scenario().changesEngine()) {
            for (Child follower : new Child[] {standby, successor}) {
                if (follower != null) {
                    follower.tell(EngineChild.FOLLOW, lastTick);
                }
            }
        }
        return progress;
    }

    /** The standby's status, or null if the run has no standby now. */
    @Nullable
    RoleStatus standbyStatus() {
        return standby == null ? null : standing(standby).status();
    }

    /** By player id: the calls that have taken effect, on the present engine and on any before it. */
    Map<String, CallBook> books() {
        Map<String, CallBook> books = new TreeMap<>(
                ask(EngineChild.BOOKS, "", EngineChild.Books.class).byPlayer());
        if (former != null) {
            former.books.forEach((player, book) ->
                    books.computeIfAbsent(player, unused -> new CallBook()).addAll(book));
            CallLog.addTo(books, callLog(), former.lastTick);
        }
        return books;
    }

    /** Of every process while it ran the world, and all that the new engine of a handover used. */
    double cpuSeconds() {
        if (former == null) {
            return primary.cpuSeconds();
        }
        former.read();
        return former.cpuSeconds + (successor == null ? primary : successor).cpuSeconds() - standbyCpuSeconds;
    }

    /** NaN if the run has no standby now. */
    double standbyCpuSeconds() {
        return standby == null ? Double.NaN : standby.cpuSeconds();
    }

    double peakResidentMb() {
        return Math.max(primary.peakResidentMb(), former == null ? 0 : former.peakResidentMb);
    }

    /** The sums of all engines' counters. */
    Map<String, Long> counters() {
        Map<String, Long> sums = new TreeMap<>(pastCounters);
        for (Child engine : new Child[] {primary, standby}) {
            if (engine != null) {
                engine.counters().forEach((label, count) -> sums.merge(label, count, Long::sum));
            }
        }
        return sums;
    }

    void checkAlive() {
        for (Child engine : new Child[] {primary, standby, successor}) {
            if (engine != null) {
                engine.checkAlive();
            }
        }
    }

    /** The youngest goes first, so that none takes over from another. */
    @Override
    public void close() {
        for (int i = all.size() - 1; i >= 0; i--) {
            all.get(i).close();
        }
    }

    private Child launch(String name) {
        var child = new Child(name, EngineChild.class, settings.out());
        all.add(child);
        return child;
    }

    private EngineChild.Start start(TakeoverSettings.Start role) {
        return new EngineChild.Start(
                settings.workload(),
                settings.replication(),
                role == TakeoverSettings.Start.NEW_WORLD ? link : link.forFollower(all.size() - 1),
                settings.recordings(),
                settings.record(),
                settings.game() == null ? null : settings.game().source(),
                role,
                settings.scratch(),
                lastTick);
    }

    private Path callLog() {
        return settings.scratch().resolve("calls.txt");
    }

    private void beginChange() {
        IoUtil.ensureDirectoryExists(settings.scratch().toFile(), "the run's scratch folder");
        former = new Former(
                primary,
                primary.ask(EngineChild.LOG_CALLS, callLog(), EngineChild.Books.class)
                        .byPlayer());
    }

    private void awaitSync(Child follower) {
        await(
                "the standby is not in sync",
                follower,
                () -> standing(follower).follows() && standing(primary).hasStandby());
    }

    private void awaitSuccessor() {
        await("the world has not been taken over", requireNonNull(successor), this::promoteIfLeading);
    }

    /** Returns true once the successor is the primary. */
    private boolean promoteIfLeading() {
        Child next = successor;
        if (next == null) {
            return true;
        }
        if (isSuccessorStarting && next.hasAnswered()) {
            isSuccessorStarting = !next.await(Boolean.class);
        }
        Integer tick = isSuccessorStarting ? null : standing(next).tookOverAfter();
        if (tick == null) {
            return false;
        }
        if (settings.workload().scenario() == Scenario.HANDOVER) {
            keepCounters(primary);
        }
        requireNonNull(former).lastTick = tick;
        primary = next;
        successor = null;
        return true;
    }

    private static boolean hasYielded(Child engine) {
        try {
            return !engine.isAlive() || standing(engine).replaced();
        } catch (SetupException e) {
            // An engine that wakes from a long pause may exit by itself.
            return !engine.isAlive();
        }
    }

    private void keepCounters(Child engine) {
        engine.counters().forEach((label, count) -> pastCounters.merge(label, count, Long::sum));
    }

    private static EngineChild.Standing standing(Child engine) {
        return engine.ask(EngineChild.STANDING, "", EngineChild.Standing.class);
    }

    private static void await(String otherwise, Child engine, BooleanSupplier isDone) {
        long endNs = System.nanoTime() + PATIENCE_SECONDS * 1_000_000_000L;
        while (!isDone.getAsBoolean()) {
            if (System.nanoTime() - endNs > 0) {
                throw new SetupException(otherwise + " after " + PATIENCE_SECONDS + " s; see " + engine.log());
            }
            Progress.sleepUntil(System.nanoTime() + POLL_NS);
        }
    }
}
