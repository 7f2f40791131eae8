package io.throng.admin.internal.metrics;

import io.throng.engine.internal.service.EngineReading;
import io.throng.gateway.internal.service.GatewayReading;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The latest reading that each thread of a process has published.
 *
 * @param engine null if the process has no engine, or the engine has not ticked yet
 * @param gateways by the address that each gateway listens on
 */
public record Readings(long nowNs, @Nullable EngineReading engine, Map<String, GatewayReading> gateways) {}
