package io.throng.simulator.internal.checks;

import static java.util.Objects.requireNonNull;

import io.throng.model.Pose;
import io.throng.model.Rotation;
import io.throng.model.Takeover;
import io.throng.model.Vector3;
import io.throng.simulator.internal.game.Aim;
import io.throng.simulator.internal.game.PoseVariable;
import io.throng.simulator.internal.game.Sight;
import io.throng.simulator.internal.stage.Invariant;
import io.throng.simulator.internal.stage.Stage;
import io.throng.simulator.internal.stage.Violation;
import io.throng.simulator.internal.truth.Life;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Checks {@code poseAt} against the model's history, and that a call's view time is its claim clamped to the last second. */
public final class Rewinds implements Invariant {
    private static final String PROMISE = "rewinding";
    private static final int QUESTIONS_PER_TICK = 4;

    /** A claim travels in whole milliseconds. */
    private static final double SLACK_SECONDS = 0.001;

    private static final Sight SIGHT = new Sight(1e-5, 0.02, id -> true);

    /** A rider's past is built from the rounded poses of up to nine actors. */
    private static final Sight RIDERS_SIGHT = new Sight(0.08, 0.02, id -> true);

    /** @param isDelayed whether the engine publishes its pose later than the game reads it, as it does a client's moves */
    private record Sample(Pose pose, int jumps, boolean isRiding, boolean isDelayed) {}

    /** An actor's samples, one at the end of each tick from its first. */
    private record Track(int firstTick, List<Sample> samples) {}

    private final Stage stage;
    private final Map<Life, Track> tracks = new HashMap<>();
    private final Runnable countPose;
    private final Runnable countViewTime;
    private int tick;

    public Rewinds(Stage stage) {
        this.stage = stage;
        countPose = stage.counts.checker("past-poses");
        countViewTime = stage.counts.checker("view-times");
    }

    @Override
    public void onAim(Aim aim, double viewTime) {
        double now = stage.server().time();
        if (Math.abs(viewTime - Math.max(now - 1, Math.min(now, aim.claimed()))) > SLACK_SECONDS) {
            throw new Violation(PROMISE, aim + " was given the view time " + viewTime + " at " + now + " s");
        }
        countViewTime.run();
    }

    /** The new engine's history starts with its first tick. */
    @Override
    public void onTakeover(Takeover takeover) {
        tracks.clear();
    }

    @Override
    public void afterStep() {
        if (stage.timeline.tick() == tick) {
            return;
        }
        tick = stage.timeline.tick();
        List<Life> movers = new ArrayList<>();
        for (Life life : stage.truth.living()) {
            life.actor().pose().ifPresent(pose -> {
                movers.add(life);
                // A rider's world pose has just been checked against its seat.
                var sample = new Sample(
                        life.latest(pose) instanceof Pose own ? own : pose.inWorld(),
                        life.jumps(),
                        life.depth() > 0,
                        life.isMovedByAClient());
                tracks.computeIfAbsent(life, key -> new Track(tick, new ArrayList<>()))
                        .samples
                        .add(sample);
            });
        }
        for (int i = 0; i < QUESTIONS_PER_TICK && !movers.isEmpty(); i++) {
            double share = stage.random.nextBoolean() ? 0 : stage.random.nextDouble(0.01, 0.99);
            ask(
                    movers.get(stage.random.nextInt(movers.size())),
                    tick - stage.random.nextInt(-2, stage.server().tickHz() + 5) + share);
        }
    }

    private void ask(Life life, double ticks) {
        int tickHz = stage.server().tickHz();
        Track track = requireNonNull(tracks.get(life));
        double held = Math.min(tick, Math.max(ticks, Math.max(track.firstTick, tick - tickHz)));
        Sample from = track.samples.get((int) held - track.firstTick);
        Sample to = track.samples.get((int) Math.ceil(held) - track.firstTick);
        double share = from.jumps == to.jumps ? held - (int) held : 0;
        PoseVariable variable = life.actor().pose().orElseThrow();
        Pose answer = variable.movement().poseAt(ticks / tickHz);
        if (ticks < tick && (from.isDelayed || to.isDelayed)) {
            if (held == (int) held && held < tick && !from.isRiding) {
                expectOnPath(life, variable, answer, ticks);
            }
            return;
        }
        Pose meant = between(from.pose, to.pose, share, answer.rotation());
        // The present is answered exactly, and the past as it was stored.
        if (!variable.shows(
                        meant,
                        ticks >= tick ? variable.inWorld() : answer,
                        from.isRiding || to.isRiding ? RIDERS_SIGHT : SIGHT)
                || (ticks >= tick && !answer.equals(variable.movement().pose()))) {
            throw new Violation(
                    PROMISE,
                    "on tick " + tick + " the server has " + life + " on tick " + ticks + " at " + answer + ", not "
                            + meant);
        }
        countPose.run();
    }

    private void expectOnPath(Life life, PoseVariable variable, Pose answer, double ticks) {
        if (IntStream.range(0, life.versions(variable).size())
                .noneMatch(version -> life.isAtOrJustAfter(variable, version, answer, SIGHT))) {
            throw new Violation(
                    PROMISE,
                    "the server has " + life + " on tick " + ticks + " at " + answer + ", where it never went");
        }
        countPose.run();
    }

    private static Pose between(Pose from, Pose to, double share, Rotation answer) {
        Vector3 start = from.position();
        Vector3 end = to.position();
        return new Pose(
                new Vector3(
                        start.x() + share * (end.x() - start.x()),
                        start.y() + share * (end.y() - start.y()),
                        start.z() + share * (end.z() - start.z())),
                new Rotation(
                        turned(from.rotation().yaw(), to.rotation().yaw(), share, answer.yaw()),
                        turned(from.rotation().pitch(), to.rotation().pitch(), share, answer.pitch()),
                        turned(from.rotation().roll(), to.rotation().roll(), share, answer.roll())));
    }

    /** Interpolates an angle the short way round. For half a turn either way is right, so it follows the server's answer. */
    private static double turned(double from, double to, double share, double answer) {
        double turn = Math.IEEEremainder(to - from, 360);
        boolean isHalf = Math.abs(turn) > 180 - SIGHT.degrees();
        return from + share * (isHalf ? Math.copySign(turn, Math.IEEEremainder(answer - from, 360)) : turn);
    }
}
