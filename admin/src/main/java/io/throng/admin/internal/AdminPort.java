package io.throng.admin.internal;

import static java.net.HttpURLConnection.HTTP_OK;
import static java.net.HttpURLConnection.HTTP_UNAVAILABLE;

import io.throng.admin.internal.http.AdminKey;
import io.throng.admin.internal.http.HttpPort;
import io.throng.admin.internal.http.Reply;
import io.throng.admin.internal.http.Route;
import io.throng.admin.internal.http.Router;
import io.throng.admin.internal.metrics.Metrics;
import io.throng.admin.internal.metrics.Readings;
import io.throng.base.internal.text.Addresses;
import io.throng.engine.internal.operations.GameRoutes;
import io.throng.engine.internal.service.EngineReading;
import io.throng.engine.internal.service.EngineService;
import io.throng.gateway.internal.service.GatewayReading;
import io.throng.gateway.internal.service.GatewayService;
import io.throng.tokens.Tokens;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A process's admin port. The port opens before the engine and the gateways start, so that a probe can tell a starting
 * process from a dead one. Metrics, health and status come from the readings that threads publish, so those routes
 * never wait for a stalled thread.
 */
public final class AdminPort implements AutoCloseable {
    private final LongSupplier clockNs;
    private final Metrics metrics = new Metrics(this::read);
    private final Router router;
    private final HttpPort port;
    private volatile @Nullable EngineService engine;
    private volatile List<GatewayService> gateways = List.of();
    private volatile boolean hasStarted;

    /** @param clockNs the clock that stamps the readings, which is {@link System#nanoTime} outside tests */
    public AdminPort(InetSocketAddress listen, AdminKey key, LongSupplier clockNs) throws IOException {
        this.clockNs = clockNs;
        router = new Router(key, metrics::onRefusal);
        router.add(Route.open("/metrics", () -> new Reply(HTTP_OK, Metrics.CONTENT_TYPE, metrics.scrape())));
        router.add(Route.open("/status", () -> Reply.json(HTTP_OK, Status.of(read()))));
        router.add(Route.open("/health", this::health));
        router.add(Route.open("/ready", this::readiness));
        port = new HttpPort(listen, router);
    }

    public InetSocketAddress address() {
        return port.address();
    }

    public void serve(EngineService running) {
        engine = running;
        new PlayerRoutes(running).routes().forEach(router::add);
        router.add(GameRoutes.PREFIX, new GameSubtree(running.gameRoutes()));
        metrics.add(running.gameMetrics());
    }

    /** @param advertised the addresses for tokens to list; if empty, tokens list the {@code running} gateways */
    public void serve(List<GatewayService> running, Tokens tokens, List<String> advertised) {
        gateways = List.copyOf(running);
        new GatewayRoutes(gateways, tokens, advertised).routes().forEach(router::add);
    }

    /** Call this after the last {@code serve}. Until then, {@code /ready} says that the process is starting. */
    public void onStarted() {
        hasStarted = true;
    }

    @Override
    public void close() {
        port.close();
    }

    private Reply health() {
        Map<String, String> troubles = Status.of(read()).troubles();
        troubles.values().removeIf(state -> !state.equals(Status.STALLED) && !state.equals(Status.CANNOT_SAVE));
        return verdict(troubles);
    }

    private Reply readiness() {
        boolean isStarting = !hasStarted;
        Status status = Status.of(read());
        Map<String, String> troubles = status.troubles();
        if (isStarting || (engine != null && status.engine() == null)) {
            troubles.put("process", "starting");
        }
        return verdict(troubles);
    }

    private static Reply verdict(Map<String, String> troubles) {
        return Reply.json(troubles.isEmpty() ? HTTP_OK : HTTP_UNAVAILABLE, Map.of("troubles", troubles));
    }

    private Readings read() {
        EngineService running = engine;
        EngineReading world = running == null ? null : running.reading();
        Map<String, GatewayReading> byAddress = new LinkedHashMap<>();
        gateways.forEach(gateway -> byAddress.put(Addresses.format(gateway.address()), gateway.reading()));
        return new Readings(clockNs.getAsLong(), world, byAddress);
    }
}
