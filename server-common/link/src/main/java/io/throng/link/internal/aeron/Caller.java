package io.throng.link.internal.aeron;

/** A gateway or a following engine, as all of its lines know it. Apart from the final fields, only the thread that polls them uses this. */
final class Caller {
    private static final long SERVED_NS = 1_000_000_000L;

    final long id;
    final boolean isEngine;

    /** Whether any of its lines has ever connected. */
    boolean hasConnected;

    /** Whether it is an engine that has taken the world over, and so expects its lines to fail. */
    boolean isLeading;

    private int openLines;
    private long servedNs;

    Caller(long id, boolean isEngine) {
        this.id = id;
        this.isEngine = isEngine;
    }

    /** Its first lines get a moment to find the primary before any of them complains. */
    void onLineOpened(long nowNs) {
        servedNs = openLines++ == 0 ? nowNs : servedNs;
    }

    void onLineClosed() {
        openLines--;
    }

    /** A line has brought part of a tick, which only a primary sends. */
    void onServed(long nowNs) {
        servedNs = nowNs;
    }

    /** Whether a line that fails is no cause for a warning, since it leads to a standby or a replaced engine, and another to the primary. */
    boolean canSpareALine(long nowNs) {
        return isLeading || (openLines > 1 && nowNs - servedNs < SERVED_NS);
    }

    String noun() {
        return isEngine ? "engine" : "gateway";
    }
}
