package io.throng.admin.internal.metrics;

import io.throng.engine.internal.service.EngineReading;
import io.throng.gateway.internal.service.GatewayReading;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The latest from each thread of a process.
 *
 * @param engine null if there is none, or it has yet to tick
 * @param gateways by the address that each listens on
 */
public record Readings(long nowNs, @Nullable EngineReading engine, Map<String, GatewayReading> gateways) {}
