package io.throng.testkit.internal.sim;

/** Something on a client's path that sees each datagram, and may change or lose it. */
public interface Interference {
    /** Returns false to lose the datagram. What it writes into the array is what arrives. */
    boolean passes(byte[] datagram, boolean isToClient);
}
