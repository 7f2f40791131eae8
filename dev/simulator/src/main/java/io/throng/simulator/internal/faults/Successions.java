package io.throng.simulator.internal.faults;

import io.throng.engine.internal.takeover.TakeoverSettings;
import io.throng.model.Takeover;
import io.throng.simulator.internal.game.Build;
import io.throng.simulator.internal.stage.Counts;
import io.throng.simulator.internal.stage.Invariant;
import io.throng.simulator.internal.stage.Move;
import io.throng.simulator.internal.stage.Server;
import io.throng.simulator.internal.stage.Stage;
import io.throng.simulator.internal.stage.Timeline;
import io.throng.testkit.internal.sim.SimEngine;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Starts and stops standbys, begins handovers, and has the primary fail so that its follower takes over. See {@link Timeline}. */
public final class Successions implements Invariant {
    private static final int MAX_FOLLOWERS = 2;

    /** Each engine takes time to start, so a seed has few. */
    private static final int MAX_ENGINES = 12;

    private final Stage stage;
    private final Timeline timeline;
    private final EngineFaults engineFaults;

    /** The faults that are also aimed at the moments around a change of engine. */
    private final List<Move> blows = new ArrayList<>();

    private final Runnable countFailure;
    private final Runnable countLateRequest;

    /** What is to happen to the primary at the end of the next tick that its follower is sure to get. */
    private @Nullable Consumer<Server> downfall;

    private boolean wasTicking;
    private boolean isAtRest;

    public Successions(Stage stage) {
        this.stage = stage;
        timeline = stage.timeline;
        engineFaults = new EngineFaults(stage);
        countFailure = stage.counts.checker("failed-handovers");
        countLateRequest = stage.counts.checker("takeovers-by-a-late-request");
        blows.addAll(engineFaults.moves());
        blows.add(downfall("primary-crash", this::crash));
        blows.add(downfall("primary-hang", successor -> Stalls.stall(stage, timeline.primary().simulated::setPaused)));
        blows.add(downfall("primary-runs-on-unheard", timeline::abandonFor));
        stage.agenda.atRest(() -> {
            isAtRest = true;
            downfall = null;
        });
        if (stage.random.nextBoolean()) {
            stage.agenda.after(stage.random.nextInt(300), this::addStandby);
        }
    }

    public List<Move> moves() {
        List<Move> moves = new ArrayList<>(List.of(
                new Move("standby-joins", 1, this::addStandby),
                Move.on("follower-stops", 0.08, () -> engineFaults.anyFollower(each -> true), each -> {
                    var unused = each.simulated.engine().stop(Duration.ofSeconds(1));
                    exit(each);
                }),
                handover("handover", 0.12, () -> timeline.primary().build),
                handover("handover-to-another-build", 0.15, this::otherBuild),
                handover(
                        "handover-that-fails",
                        0.08,
                        () -> stage.random.nextBoolean() ? Build.THROWING : Build.MISMATCHED)));
        moves.addAll(blows);
        return moves;
    }

    @Override
    public void onTakeover(Takeover takeover) {
        strikeWithin(200);
    }

    @Override
    public void afterStep() {
        for (Server each : timeline.servers) {
            boolean hasFailed = each.isRunning() && each.simulated.failure().isPresent();
            if (hasFailed && each.start == TakeoverSettings.Start.HANDOVER) {
                countFailure.run();
            }
            if (hasFailed
                    || (each.isRunning() && each.simulated.engine().succession().isReplaced())) {
                exit(each);
            }
        }
        boolean isTicking = timeline.primary().simulated.engine().succession().isTicking();
        if (wasTicking && !isTicking) {
            strikeWithin(1);
        }
        wasTicking = isTicking;
        timeline.successor().ifPresent(this::offerWorldTo);
    }

    private void offerWorldTo(Server successor) {
        Consumer<Server> due = downfall;
        if (successor.isKeptWaiting() && timeline.mark()) {
            timeline.abandonFor(successor);
            countLateRequest.run();
        } else if (due != null && !timeline.primary().simulated.isPaused() && timeline.mark()) {
            downfall = null;
            due.accept(successor);
        }
    }

    private Move downfall(String name, Consumer<Server> deed) {
        return Move.on(name, 0.2, timeline::successor, successor -> downfall = deed);
    }

    /** The primary dies at once, before its next tick, or some ticks after the last that it got through to its follower. */
    private void crash(Server successor) {
        SimEngine engine = timeline.primary().simulated;
        timeline.abandonFor(successor);
        stage.agenda.remedyAfter(stage.random.nextInt(stage.random.nextBoolean() ? 30 : 400), engine::kill);
    }

    private boolean addStandby() {
        Build build = stage.random.nextInt(20) == 0 ? otherBuild() : timeline.primary().build;
        return timeline.followers().size() < MAX_FOLLOWERS && start(build, TakeoverSettings.Start.STANDBY);
    }

    private Move handover(String name, double perSecond, Supplier<Build> build) {
        return new Move(name, perSecond, () -> {
            boolean hasStarted = start(build.get(), TakeoverSettings.Start.HANDOVER);
            if (hasStarted) {
                strikeWithin(800);
            }
            return hasStarted;
        });
    }

    private Build otherBuild() {
        return timeline.primary().build.isExtended() ? Build.FIRST : Build.SECOND;
    }

    private boolean start(Build build, TakeoverSettings.Start start) {
        if (!stage.setup.canBeTakenOver() || timeline.servers.size() == MAX_ENGINES) {
            return false;
        }
        Server added = timeline.start(build, start);
        timeline.servers.forEach(other -> {
            added.simulated.lines().setCutOff(other.simulated, other.isCutOff);
            other.simulated.lines().setCutOff(added.simulated, other.isCutOff);
        });
        return true;
    }

    /** One time in three, tries some fault soon. */
    private void strikeWithin(int ms) {
        if (!isAtRest && stage.random.nextInt(3) == 0) {
            Move blow = stage.any(blows, each -> true).orElseThrow();
            stage.agenda.after(stage.random.nextInt(ms), () -> {
                if (blow.attempt().getAsBoolean()) {
                    stage.counts.add(Counts.Section.FAULTS, blow.name(), 1);
                }
            });
        }
    }

    /** Its process ends a little later, perhaps before its last report has been read. */
    private void exit(Server server) {
        server.isExiting = true;
        stage.agenda.remedyAfter(stage.random.nextInt(200), server.simulated::kill);
    }
}
