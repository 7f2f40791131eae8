package io.throng.simulator.internal.game;

/** One build of the game for an engine. Clients always run {@link #FIRST}, in one of its editions. */
public enum Build {
    /** Like {@link #FIRST}, but it cannot be taken over. */
    MORTAL,
    FIRST,
    /** It has one more type, more members in each type and wider numbers, so every index and many shapes differ from the first's. */
    SECOND,
    /** Like {@link #SECOND}, but its hook throws in a handover. */
    THROWING,
    /** A property has a shape that the other builds' values cannot be converted to. */
    MISMATCHED;

    /** Whether it declares what {@link #SECOND} does. */
    public boolean isExtended() {
        return this == SECOND || this == THROWING;
    }
}
