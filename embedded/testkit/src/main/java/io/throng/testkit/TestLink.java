package io.throng.testkit;

import io.throng.testkit.internal.network.Conditions;
import io.throng.testkit.internal.sim.SimClient;
import java.time.Duration;

/** One client's path to the gateway, which is perfect at first. Loss and delay apply to both directions. */
public final class TestLink {
    private static final Duration MAX_DELAY = Duration.ofSeconds(2);

    private final SimClient client;
    private Conditions conditions = Conditions.PERFECT;

    TestLink(SimClient client) {
        this.client = client;
    }

    /** Loses this share of datagrams, from 0 to 1. */
    public TestLink loss(double share) {
        if (!(share >= 0 && share <= 1)) {
            throw new IllegalArgumentException("the loss is " + share + "; use 0 to 1");
        }
        return set(new Conditions(share, conditions.delayNs(), conditions.jitterNs(), 0));
    }

    /** Delays each datagram by {@code delay}, plus or minus up to {@code jitter}. Jitter reorders datagrams. */
    public TestLink delay(Duration delay, Duration jitter) {
        if (jitter.isNegative() || jitter.compareTo(delay) > 0 || delay.compareTo(MAX_DELAY) > 0) {
            throw new IllegalArgumentException("the delay is " + delay.toMillis() + " ms and the jitter "
                    + jitter.toMillis() + " ms; use a delay of 0 to 2000 ms, and no more jitter than that");
        }
        return set(new Conditions(conditions.loss(), delay.toNanos(), jitter.toNanos(), 0));
    }

    /**
     * Limits the bandwidth toward the client, or with 0 removes the limit. Datagrams queue for up to 100 ms, and those
     * that find the queue full are dropped.
     */
    public TestLink kbps(int kbps) {
        if (kbps < 0 || kbps > 10_000_000) {
            throw new IllegalArgumentException("the link is " + kbps + " kbit/s; use 1 to 10000000, or 0 for no limit");
        }
        client.setLinkKbps(kbps);
        return this;
    }

    /** Gives the client a new address, as when a phone leaves Wi-Fi. */
    public void changeAddress() {
        client.changeAddress();
    }

    /** Loses the next datagrams toward the client. */
    public void dropNext(int datagrams) {
        client.dropNext(datagrams);
    }

    /** The bytes that the gateway has sent this client so far, including IP and UDP headers and lost datagrams. */
    public long bytesToClient() {
        return client.bytesReceived();
    }

    private TestLink set(Conditions next) {
        conditions = next;
        client.setConditions(next);
        return this;
    }
}
