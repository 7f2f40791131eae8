package io.throng.replay;

import io.throng.model.Condition;
import io.throng.model.Level;
import io.throng.model.MorpheusActor;
import io.throng.model.Property;

/**
 * One running replay, in everyone's foreground. It replicates the playback time as a line through the game's own, so it
 * costs nothing until the server pauses, seeks or changes the speed, and those throw on a client. It is destroyed at the
 * end, or when the server destroys it to stop the replay.
 */
public final class Orchestrator extends MorpheusActor {
    /** Playback starts this long after it is decided, so that every client has heard by then. */
    private static final double LEAD_SECONDS = 0.5;

    private static final double NEVER = Double.MAX_VALUE;

    /** At game time {@code since} the playback time was {@code seconds}. */
    record Line(double startsAt, double since, float seconds, float speed, boolean isPaused) {}

    final Property<Double> length = doubleProperty("length").only(Condition.INITIAL_ONLY);
    Runnable onEnd = () -> {};

    private final Property<Line> line = recordProperty("line", new Line(NEVER, NEVER, 0, 1, false));

    Orchestrator() {
        minimumLevel(Level.FOREGROUND);
    }

    public double lengthSeconds() {
        return length.get();
    }

    /** False while the recording is still being handed out. */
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
        redraw(seconds(), speed(), true);
    }

    public void resume() {
        redraw(seconds(), speed(), false);
    }

    public void seek(double seconds) {
        if (!(seconds >= 0 && seconds <= lengthSeconds())) {
            throw new IllegalArgumentException("cannot seek to " + seconds + " s; use 0 to " + lengthSeconds());
        }
        redraw(seconds, speed(), isPaused());
    }

    public void setSpeed(double speed) {
        if (!(speed >= 0.01 && speed <= 100)) {
            throw new IllegalArgumentException("the speed is " + speed + "; use 0.01 to 100");
        }
        redraw(seconds(), speed, isPaused());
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
        }
    }

    @Override
    protected void endPlay() {
        onEnd.run();
    }

    private void redraw(double seconds, double speed, boolean isPaused) {
        if (!hasAuthority()) {
            throw new IllegalStateException("only the server can pause, seek or change the speed of " + this);
        }
        double startsAt = line.get().startsAt;
        line.set(new Line(startsAt, Math.max(startsAt, world().time()), (float) seconds, (float) speed, isPaused));
    }
}
