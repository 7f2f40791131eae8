package io.throng.gateway.internal.metering;

import io.throng.link.internal.readings.Timings;
import io.throng.model.Level;
import java.util.List;

/**
 * What a gateway has sent since it first mirrored its present world. Bytes are of bunches, without the packets around
 * them.
 *
 * @param eventBytes on the reliable stream, with resends
 * @param properties only those that have any bytes
 */
public record Traffic(List<OfLevel> levels, long eventBytes, List<OfProperty> properties, Timings.Reading roundTrips) {
    /** The name of an actor type's bits that say which of its properties have changed. */
    public static final String FLAGS = "(flags)";

    /** @param rateShare the share of the recently due refreshes that were served, from 0 to 1 */
    public record OfLevel(Level level, long bytes, long refreshesDue, long refreshesServed, double rateShare) {}

    public record OfProperty(Level level, String type, String property, double bytes) {}
}
