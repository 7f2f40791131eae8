package io.throng.simulator.internal.run;

import io.throng.simulator.internal.stage.Counts;
import io.throng.simulator.internal.stage.Setup;
import io.throng.simulator.internal.stage.Violation;
import java.util.Optional;

/**
 * How one seed went.
 *
 * @param fingerprint a checksum of every datagram, which is the same whenever the seed is played
 * @param failure a {@link Violation}, or whatever else was thrown
 */
public record Outcome(
        long seed, Setup setup, long simulatedNs, long fingerprint, Counts counts, Optional<Throwable> failure) {}
