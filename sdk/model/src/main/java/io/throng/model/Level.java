package io.throng.model;

/** The level of detail at which a client holds an actor. Each level carries everything that the levels before it carry. */
public enum Level {
    /** All the remaining actors, with coarse updates a few times a second. */
    BACKGROUND,
    /** The few hundred nearest actors beyond the foreground. */
    MIDGROUND,
    /** The nearest few actors and the client's own, with every property, updated on every tick. */
    FOREGROUND;

    /** Whether an actor held at this level gets what is declared at {@code other}. */
    public boolean includes(Level other) {
        return compareTo(other) >= 0;
    }
}
