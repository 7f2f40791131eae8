package io.throng.loadtest.internal.bots;

import io.throng.protocol.internal.seal.Datagrams;

/** Datagrams in one direction, and their bytes without IP and UDP headers. */
public final class WireCount {
    private long datagrams;
    private long bytes;

    public long datagrams() {
        return datagrams;
    }

    public int meanBytes() {
        return (int) Math.round((double) bytes / Math.max(1, datagrams));
    }

    public double wireKilobits() {
        return (bytes + datagrams * Datagrams.IP_UDP_BYTES) * 8 / 1000.0;
    }

    void add(int length) {
        datagrams++;
        bytes += length;
    }

    void add(WireCount other) {
        datagrams += other.datagrams;
        bytes += other.bytes;
    }

    void clear() {
        datagrams = 0;
        bytes = 0;
    }
}
