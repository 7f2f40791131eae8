package io.throng.engine.internal.service;

import io.throng.engine.internal.calls.RefusedCalls;
import io.throng.engine.internal.feed.GatewayStatus;
import io.throng.link.internal.readings.Timings;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the world's thread last said of itself. Any thread may keep one.
 *
 * @param tickHz achieved of late
 * @param busyShare of the thread's time, of late
 * @param counters those that are not zero, by label
 * @param checkpointTrouble why the last checkpoint could not be written, or null if it was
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
        Map<String, Long> counters,
        List<RefusedCalls.Count> refusedCalls,
        @Nullable String checkpointTrouble) {
    public int players() {
        return gateways.stream().mapToInt(GatewayStatus::clients).sum();
    }
}
