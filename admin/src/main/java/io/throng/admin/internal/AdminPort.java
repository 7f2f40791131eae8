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
import io.throng.recording.internal.playback.PlaybackService;
import io.throng.recording.internal.recorder.Recorder;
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
    private @Nullable HttpPort secondPort;
    private boolean isClosed;
    private volatile @Nullable EngineService engine;
    private volatile List<GatewayService> gateways = List.of();
    private volatile @Nullable Recorder recorder;
    private volatile @Nullable PlaybackService playback;
    private volatile boolean hasStarted;

    /** @param clockNs the clock that stamps the readings, which is {@link System#nanoTime} outside tests */
    public AdminPort(InetSocketAddress listen, AdminKey key, LongSupplier clockNs) throws IOException {
        this.clockNs = clockNs;
        router = new Router(key, metrics::onRefusal);
        router.add(Route.open("/metrics", () -> new Reply(HTTP_OK, Metrics.CONTENT_TYPE, metrics.scrape())));
        router.add(Route.open("/status", () -> Reply.json(HTTP_OK, Status.of(read()))));
        router.add(Route.open("/health", this::health));
        router.add(Route.open("/ready", this::readiness));
        router.add(Route.open("/primary", this::primacy));
        port = new HttpPort(listen, router);
    }

    public InetSocketAddress address() {
        return port.address();
    }

    /** Serves the same routes at a second address too. This does nothing if there already is one, or if the port is closed. */
    public synchronized void alsoListen(InetSocketAddress listen) throws IOException {
        if (secondPort == null && !isClosed) {
            secondPort = new HttpPort(listen, router);
        }
    }

    public void serve(EngineService running) {
        engine = running;
        new PlayerRoutes(running).routes().forEach(router::add);
        new InspectRoutes(running::command).routes().forEach(router::add);
        AdminPage.addTo(router);
        router.add(GameRoutes.PREFIX, new GameSubtree(running));
        metrics.add(running.gameMetrics());
    }

    public void serve(Recorder running) {
        recorder = running;
    }

    public void serve(PlaybackService running) {
        playback = running;
        new PlaybackRoutes(running).routes().forEach(router::add);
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
    public synchronized void close() {
        isClosed = true;
        if (secondPort != null) {
            secondPort.close();
        }
        port.close();
    }

    private Reply health() {
        Status status = Status.of(read());
        Map<String, String> troubles = status.troubles();
        troubles.values().removeIf(state -> !state.equals(Status.STALLED) && !state.equals(Status.CANNOT_SAVE));
        return verdict(status, troubles);
    }

    private Reply readiness() {
        boolean isStarting = !hasStarted;
        Status status = Status.of(read());
        Map<String, String> troubles = status.troubles();
        if (isStarting || (engine != null && status.engine() == null)) {
            troubles.put("process", "starting");
        }
        return verdict(status, troubles);
    }

    /** An engine that has stalled or stands still may have been replaced without knowing it, so it does not claim to be the primary. */
    private Reply primacy() {
        Status status = Status.of(read());
        Status.Engine own = status.engine();
        String trouble;
        if (own == null) {
            trouble = (hasStarted && engine == null) ? "none" : "starting";
        } else if (!own.role().name().equals(Status.PRIMARY)) {
            trouble = own.role().name();
        } else if (own.state().equals(Status.STALLED)) {
            trouble = Status.STALLED;
        } else {
            trouble = own.role().reason() == null ? null : Status.STANDING_STILL;
        }
        return verdict(status, trouble == null ? Map.of() : Map.of("engine", trouble));
    }

    private static Reply verdict(Status status, Map<String, String> troubles) {
        Map<String, Object> body = new LinkedHashMap<>();
        body.put("troubles", troubles);
        if (status.engine() != null) {
            body.put("role", status.engine().role());
        }
        return Reply.json(troubles.isEmpty() ? HTTP_OK : HTTP_UNAVAILABLE, body);
    }

    private Readings read() {
        EngineService running = engine;
        EngineReading world = running == null ? null : running.reading();
        Map<String, GatewayReading> byAddress = new LinkedHashMap<>();
        gateways.forEach(gateway -> byAddress.put(Addresses.format(gateway.address()), gateway.reading()));
        Recorder recording = recorder;
        PlaybackService playing = playback;
        return new Readings(
                clockNs.getAsLong(),
                world,
                byAddress,
                recording == null ? null : recording.reading(),
                playing == null ? null : playing.reading());
    }
}
