package io.throng.replay;

import java.util.List;

/**
 * One replay as a client shows it. Its ghosts take their time from the orchestrator, and are hidden once the
 * orchestrator is destroyed.
 */
public final class Playback {
    private final Orchestrator orchestrator;
    private final Recording recording;
    private final List<Ghost> ghosts;
    private double knownAt = Double.NaN;
    private double seconds;

    Playback(Orchestrator orchestrator, Recording recording) {
        this.orchestrator = orchestrator;
        this.recording = recording;
        ghosts = recording.ghosts(this::ghostSeconds);
    }

    public Orchestrator orchestrator() {
        return orchestrator;
    }

    public Recording recording() {
        return recording;
    }

    public List<Ghost> ghosts() {
        return ghosts;
    }

    /** Thousands of ghosts ask for the time on each frame, so it is computed once for each poll. */
    private double ghostSeconds() {
        double now = orchestrator.world().time();
        if (now != knownAt) {
            knownAt = now;
            seconds = orchestrator.hasStarted() ? orchestrator.seconds() : -1;
        }
        return orchestrator.isAlive() ? seconds : -1;
    }
}
