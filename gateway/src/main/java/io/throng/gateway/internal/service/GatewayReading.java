package io.throng.gateway.internal.service;

import io.throng.gateway.internal.core.GatewayState;
import io.throng.gateway.internal.metering.Traffic;
import io.throng.link.internal.readings.Timings;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a gateway's thread last said of itself. Any thread may keep one.
 *
 * @param id the engine's name for it
 * @param capacity how many clients it could serve with its foreground at two thirds of the rate, or 0 while it has no world
 * @param paceTicks the time between its send passes
 * @param busyShare of the thread's time, of late
 * @param udpBytes sent to clients, without IP and UDP headers
 * @param traffic null while it has no world
 * @param counters those that are not zero, by label
 */
public record GatewayReading(
        long atNs,
        long id,
        String world,
        GatewayState state,
        int clients,
        int capacity,
        double paceTicks,
        double busyShare,
        long udpDatagrams,
        long udpBytes,
        Timings.Reading ticks,
        @Nullable Traffic traffic,
        Map<String, Long> counters) {}
