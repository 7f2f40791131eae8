package io.throng.loadtest.internal.motion;

/** Gives each actor its motion. The engine and the bots build the same crowd, so they agree on where each actor starts. */
public interface Crowd {
    /** The motion of actor {@code index}, from its start. Indices may pass the crowd's size, as actors come and go. */
    Motion motion(int index);
}
