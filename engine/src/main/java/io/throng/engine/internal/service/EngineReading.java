package io.throng.engine.internal.service;

import io.throng.engine.internal.calls.CallCounts;
import io.throng.engine.internal.feed.GatewayStatus;
import io.throng.engine.internal.takeover.RoleStatus;
import io.throng.link.internal.readings.Timings;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The engine's measurements at one moment. A reading is immutable, so any thread may keep it.
 *
 * @param tickHz the tick rate recently achieved
 * @param busyShare the share of recent time that the world's thread spent working
 * @param actors 0 unless this engine is the primary, which also alone has {@code gateways}
 * @param counters the counters that are not zero, by label
 * @param checkpointTrouble why the last checkpoint could not be written, or null if it was written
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
        CallCounts.Reading calls,
        @Nullable String checkpointTrouble,
        RoleStatus role) {
    public int players() {
        return gateways.stream().mapToInt(GatewayStatus::clients).sum();
    }
}
