package io.throng.model;

/** An action that is waiting for its time. */
public interface Timer {
    /** Stops it from running again. It may be called from the action itself, or more than once. */
    void cancel();
}
