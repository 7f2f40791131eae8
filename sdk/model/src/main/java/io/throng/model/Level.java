package io.throng.model;

/** How much of an actor a client gets. Each level carries everything that the ones before it do. */
public enum Level {
    /** Everyone else: coarse and a few times a second. */
    BACKGROUND,
    /** The next few hundred. */
    MIDGROUND,
    /** The nearest few, and the client's own actors: everything, on every tick. */
    FOREGROUND;

    /** Whether an actor held at this level gets what is declared at {@code other}. */
    public boolean includes(Level other) {
        return compareTo(other) >= 0;
    }
}
