package io.throng.engine.internal.service;

import io.throng.engine.internal.feed.GatewayStatus;
import io.throng.model.internal.counters.Timings;
import java.util.List;
import java.util.Map;

/**
 * What the world's thread last said of itself. Any thread may keep one.
 *
 * @param tickHz achieved of late
 * @param busyShare of the thread's time, of late
 * @param counters those that are not zero, by label
 */
public record EngineReading(
        long atNs,
        String world,
        int tick,
        int targetHz,
        double tickHz,
        double busyShare,
        int actors,
        List<GatewayStatus> gateways,
        Timings.Reading ticks,
        Map<String, Long> counters) {
    public int players() {
        return gateways.stream().mapToInt(GatewayStatus::clients).sum();
    }
}
