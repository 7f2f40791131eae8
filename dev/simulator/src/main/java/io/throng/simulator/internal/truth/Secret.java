package io.throng.simulator.internal.truth;

/** Something that holds a text which is not for everyone. */
public interface Secret {
    boolean wasVisibleTo(int player);
}
