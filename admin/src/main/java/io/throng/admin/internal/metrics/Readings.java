package io.throng.admin.internal.metrics;

import io.throng.engine.internal.service.EngineReading;
import io.throng.engine.internal.takeover.RoleStatus;
import io.throng.gateway.internal.service.GatewayReading;
import io.throng.recording.internal.playback.PlaybackReading;
import io.throng.recording.internal.recorder.RecorderReading;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The latest reading that each thread of a process has published.
 *
 * @param engine null if the process has no engine, or the engine has not ticked yet
 * @param gateways by the address that each gateway listens on
 * @param recording null unless the engine is recording, or trying to
 */
public record Readings(
        long nowNs,
        @Nullable EngineReading engine,
        Map<String, GatewayReading> gateways,
        @Nullable RecorderReading recording,
        @Nullable PlaybackReading playback) {
    boolean isEngineReplaced() {
        return engine != null && engine.role().role() == RoleStatus.Role.REPLACED;
    }
}
