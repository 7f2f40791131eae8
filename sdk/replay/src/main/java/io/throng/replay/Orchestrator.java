package io.throng.replay;

import io.throng.model.Condition;
import io.throng.model.Disposable;
import io.throng.model.Level;
import io.throng.model.MorpheusActor;
import io.throng.model.Property;
import org.jspecify.annotations.Nullable;

/**
 * The actor that keeps the time of one running replay, in every client's foreground. It replicates playback time as a
 * linear function of game time, so it uses no bandwidth until the server pauses, seeks or changes the speed. Those
 * methods throw on a client. The orchestrator is destroyed when the replay ends, and the server can destroy it to stop
 * the replay early.
 */
public final class Orchestrator extends MorpheusActor {
    /** Playback starts this long after the server decides to start it, so that every client has heard in time. */
    private static final double LEAD_SECONDS = 0.5;

    private static final double NEVER = Double.MAX_VALUE;

    /** At game time {@code since} the playback time was {@code seconds}. */
    record Line(double startsAt, double since, float seconds, float speed, boolean isPaused) {}

    final Property<Double> length = doubleProperty("length").only(Condition.INITIAL_ONLY);
    final Showing showing;

    /** Set on a client once the replay has been announced to it. */
    @Disposable
    @Nullable
    Runnable onEnd;

    private final Property<Line> line = recordProperty("line", new Line(NEVER, NEVER, 0, 1, false));

    Orchestrator(RunningReplays running) {
        showing = new Showing(this, running);
        minimumLevel(Level.FOREGROUND);
    }

    public double lengthSeconds() {
        return length.get();
    }

    /** False while clients are still fetching the recording. */
    public boolean hasStarted() {
        return world().time() >= line.get().startsAt;
    }

    /** How far into the recording playback is. */
    public double seconds() {
        Line now = line.get();
        double run = now.isPaused ? 0 : Math.max(0, world().time() - now.since) * now.speed;
        return Math.min(length.get(), now.seconds + run);
    }

    public boolean isPaused() {
        return line.get().isPaused;
    }

    public double speed() {
        return line.get().speed;
    }

    public void pause() {
        setLine(seconds(), speed(), true);
    }

    public void resume() {
        setLine(seconds(), speed(), false);
    }

    public void seek(double seconds) {
        if (!(seconds >= 0 && seconds <= lengthSeconds())) {
            throw new IllegalArgumentException("cannot seek to " + seconds + " s; use 0 to " + lengthSeconds());
        }
        setLine(seconds, speed(), isPaused());
    }

    public void setSpeed(double speed) {
        if (!(speed >= 0.01 && speed <= 100)) {
            throw new IllegalArgumentException("the speed is " + speed + "; use 0.01 to 100");
        }
        setLine(seconds(), speed, isPaused());
    }

    void start() {
        Line now = line.get();
        if (now.startsAt == NEVER) {
            double at = world().time() + LEAD_SECONDS;
            line.set(new Line(at, at, now.seconds, now.speed, now.isPaused));
        }
    }

    @Override
    protected void tick(double elapsed) {
        if (hasAuthority() && hasStarted() && !isPaused() && seconds() >= lengthSeconds()) {
            serverWorld().destroy(this);
        } else if (hasAuthority()) {
            showing.announceIfShownAgain();
        }
    }

    @Override
    protected void endPlay() {
        if (onEnd != null) {
            onEnd.run();
        }
    }

    private void setLine(double seconds, double speed, boolean isPaused) {
        if (!hasAuthority()) {
            throw new IllegalStateException("only the server can pause, seek or change the speed of " + this);
        }
        double startsAt = line.get().startsAt;
        line.set(new Line(startsAt, Math.max(startsAt, world().time()), (float) seconds, (float) speed, isPaused));
    }
}
