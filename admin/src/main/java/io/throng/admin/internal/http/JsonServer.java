package io.throng.admin.internal.http;

import static java.net.HttpURLConnection.HTTP_BAD_METHOD;
import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;
import static java.net.HttpURLConnection.HTTP_INTERNAL_ERROR;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_UNAUTHORIZED;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.throng.model.internal.settings.SetupException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves routes on threads of its own. */
public final class JsonServer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(JsonServer.class);

    static {
        // The JDK's server has no other way to bound its callers. The first also bounds the threads.
        System.getProperties().putIfAbsent("jdk.httpserver.maxConnections", "256");
        System.getProperties().putIfAbsent("sun.net.httpserver.maxReqTime", "10");
        System.getProperties().putIfAbsent("sun.net.httpserver.maxRspTime", "30");
        // It writes headers and body apart, and the second would wait 40 ms for the first's acknowledgement.
        System.getProperties().putIfAbsent("sun.net.httpserver.nodelay", "true");
    }

    private final Map<String, Route> routes = new ConcurrentSkipListMap<>();
    // A thread for each caller, so that those who wait for a stalled engine never hold up a health check.
    private final ExecutorService threads = Executors.newCachedThreadPool(work -> {
        var thread = new Thread(work, "admin");
        thread.setDaemon(true);
        return thread;
    });
    private final HttpServer server;
    private final AdminKey key;
    private final IntConsumer onRefusal;

    /** @param onRefusal is told the status of each request that is refused */
    public JsonServer(InetSocketAddress listen, AdminKey key, IntConsumer onRefusal) throws IOException {
        this.key = key;
        this.onRefusal = onRefusal;
        server = HttpServer.create(listen, 0);
        server.setExecutor(threads);
        server.createContext("/", this::serve);
        server.start();
    }

    public InetSocketAddress address() {
        return server.getAddress();
    }

    public void add(Route route) {
        routes.put(route.path(), route);
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            Reply reply = answer(exchange);
            exchange.getResponseHeaders().set("Content-Type", reply.contentType());
            exchange.getResponseHeaders().set("Cache-Control", "no-store");
            exchange.getResponseHeaders().set("X-Content-Type-Options", "nosniff");
            boolean isHead = exchange.getRequestMethod().equals("HEAD");
            exchange.sendResponseHeaders(reply.status(), isHead ? -1 : reply.body().length);
            if (!isHead) {
                exchange.getResponseBody().write(reply.body());
            }
        }
    }

    private Reply answer(HttpExchange exchange) throws IOException {
        try {
            Route route = admit(exchange);
            return route.handler().apply(Body.read(exchange.getRequestBody(), route.fields()));
        } catch (Refusal e) {
            return refuse(e.status, e.getMessage());
        } catch (SetupException e) {
            return refuse(HTTP_BAD_REQUEST, e.getMessage());
        } catch (RuntimeException e) {
            LOG.error("An admin route failed", e);
            return refuse(HTTP_INTERNAL_ERROR, "the route failed; see the server's log");
        }
    }

    private Route admit(HttpExchange exchange) {
        Route route = routes.get(String.valueOf(exchange.getRequestURI().getPath()));
        if (route == null) {
            throw new Refusal(HTTP_NOT_FOUND, "this process has no such route; it has " + routes.keySet());
        }
        if (!route.method().equals(exchange.getRequestMethod().replace("HEAD", "GET"))) {
            exchange.getResponseHeaders().set("Allow", route.method());
            throw new Refusal(HTTP_BAD_METHOD, "use " + route.method());
        }
        if (route.needsKey() && !key.accepts(exchange.getRequestHeaders().getFirst("Authorization"))) {
            exchange.getResponseHeaders().set("WWW-Authenticate", "Bearer");
            throw new Refusal(
                    HTTP_UNAUTHORIZED, "send 'Authorization: Bearer KEY', with a line of the --admin-key file");
        }
        // Ignored, it would turn a request to drain one gateway into one to drain them all.
        if (route.needsKey() && exchange.getRequestURI().getRawQuery() != null) {
            throw new Refusal(
                    HTTP_BAD_REQUEST, "this route takes no query; the fields of its JSON body are " + route.fields());
        }
        return route;
    }

    private Reply refuse(int status, @Nullable String problem) {
        onRefusal.accept(status);
        return Reply.json(status, Map.of("error", String.valueOf(problem)));
    }
}
