package io.throng.testkit.internal.network;

import io.throng.base.internal.text.Check;
import io.throng.base.internal.text.SetupException;

/**
 * What one direction of a path does to each datagram.
 *
 * @param jitterNs added to or taken from the delay, uniformly, so datagrams overtake each other
 */
public record Conditions(double loss, long delayNs, long jitterNs, double duplication) {
    public static final Conditions PERFECT = new Conditions(0, 0, 0, 0);

    public Conditions {
        Check.range("--loss", loss, 0, 1);
        Check.range("--delay in ms", delayNs / 1_000_000, 0, 2000);
        if (jitterNs < 0 || jitterNs > delayNs) {
            throw new SetupException("--jitter is " + jitterNs / 1_000_000
                    + " ms, which is more than --delay; use 0 to " + delayNs / 1_000_000 + "ms");
        }
    }
}
