package io.throng.testkit.internal.network;

import io.throng.base.internal.text.Check;
import io.throng.protocol.internal.seal.Datagrams;

/** The narrowest link of a path. It has a fixed bit rate and a queue of 100 ms, and drops datagrams while the queue is full. */
public final class Bottleneck {
    private static final long QUEUE_NS = 100_000_000;

    private final long kbps;
    private boolean hasCarried;
    private long freeAtNs;

    /** @param kbps 0 for no limit */
    public Bottleneck(int kbps) {
        Check.range("--link-kbps", kbps, 0, 10_000_000);
        this.kbps = kbps;
    }

    /** How long until the datagram's last bit has passed, or -1 if it is dropped. Its IP and UDP headers count. */
    public long admit(int length, long nowNs) {
        if (kbps == 0) {
            return 0;
        }
        long waitNs = hasCarried ? Math.max(0, freeAtNs - nowNs) : 0;
        if (waitNs > QUEUE_NS) {
            return -1;
        }
        hasCarried = true;
        freeAtNs = nowNs + waitNs + (length + Datagrams.IP_UDP_BYTES) * 8_000_000L / kbps;
        return freeAtNs - nowNs;
    }
}
