package io.throng.admin.internal.http;

import static java.net.HttpURLConnection.HTTP_BAD_METHOD;
import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;
import static java.net.HttpURLConnection.HTTP_ENTITY_TOO_LARGE;
import static java.net.HttpURLConnection.HTTP_INTERNAL_ERROR;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_UNAUTHORIZED;

import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.throng.base.internal.text.Escapes;
import io.throng.base.internal.text.SetupException;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds each request's route, checks its method and key, and turns a failure into a JSON error. */
public final class Router {
    private static final Logger LOG = LoggerFactory.getLogger(Router.class);

    /** By path, and then by method. */
    private final Map<String, Map<String, Route>> routes = new ConcurrentSkipListMap<>();

    private final Map<String, Subtree> subtrees = new ConcurrentSkipListMap<>();
    private final AdminKey key;
    private final IntConsumer onRefusal;

    /** @param onRefusal is told the status of each request that is refused */
    public Router(AdminKey key, IntConsumer onRefusal) {
        this.key = key;
        this.onRefusal = onRefusal;
    }

    public void add(Route route) {
        routes.computeIfAbsent(route.path(), unused -> new ConcurrentSkipListMap<>())
                .put(route.method(), route);
    }

    /** @param prefix starts and ends with a slash */
    public void add(String prefix, Subtree subtree) {
        subtrees.put(prefix, subtree);
    }

    /**
     * It may block, and may add to the response's {@code headers}.
     *
     * @param body null if it was too large to take
     */
    Reply answer(HttpRequest request, byte @Nullable [] body, HttpHeaders headers) {
        try {
            for (Map.Entry<String, Subtree> subtree : subtrees.entrySet()) {
                if (request.uri().startsWith(subtree.getKey())) {
                    if (subtree.getValue().needsKey()) {
                        checkKey(request, headers);
                    }
                    String target = request.uri().substring(subtree.getKey().length());
                    Reply reply = subtree.getValue().answer(methodOf(request), target, whole(body), headers::set);
                    if (reply.status() >= HTTP_BAD_REQUEST) {
                        onRefusal.accept(reply.status());
                    }
                    return reply;
                }
            }
            Route route = admit(request, headers);
            return route.handler().apply(Body.read(whole(body), route.fields()));
        } catch (Refusal e) {
            return refuse(e.status, e.getMessage());
        } catch (SetupException e) {
            return refuse(HTTP_BAD_REQUEST, e.getMessage());
        } catch (RuntimeException e) {
            LOG.error("An admin route failed", Escapes.trace(e));
            return refuse(HTTP_INTERNAL_ERROR, "the route failed; see the server's log");
        }
    }

    private Route admit(HttpRequest request, HttpHeaders headers) {
        Map<String, Route> byMethod = routes.get(new QueryStringDecoder(request.uri()).rawPath());
        if (byMethod == null) {
            throw new Refusal(
                    HTTP_NOT_FOUND,
                    "this process has no such route; it has " + routes.keySet()
                            + (subtrees.isEmpty() ? "" : ", and others under " + subtrees.keySet()));
        }
        Route route = byMethod.get(methodOf(request));
        if (route == null) {
            headers.set("Allow", String.join(", ", byMethod.keySet()));
            throw new Refusal(HTTP_BAD_METHOD, "use " + String.join(" or ", byMethod.keySet()));
        }
        if (route.needsKey()) {
            checkKey(request, headers);
        }
        // If a query were ignored, "/drain?gateway=X" would drain every gateway instead of only X.
        if (route.needsKey() && request.uri().contains("?")) {
            throw new Refusal(
                    HTTP_BAD_REQUEST, "this route takes no query; the fields of its JSON body are " + route.fields());
        }
        return route;
    }

    private void checkKey(HttpRequest request, HttpHeaders headers) {
        if (!key.accepts(request.headers().get(HttpHeaderNames.AUTHORIZATION))) {
            headers.set("WWW-Authenticate", "Bearer");
            throw new Refusal(
                    HTTP_UNAUTHORIZED, "send 'Authorization: Bearer KEY', with a line of the --admin-key file");
        }
    }

    private static String methodOf(HttpRequest request) {
        return request.method().name().replace("HEAD", "GET");
    }

    private static byte[] whole(byte @Nullable [] body) {
        if (body == null) {
            throw new Refusal(HTTP_ENTITY_TOO_LARGE, "the body is over " + Body.MAX_BYTES + " bytes");
        }
        return body;
    }

    private Reply refuse(int status, @Nullable String problem) {
        onRefusal.accept(status);
        return Reply.json(status, Map.of("error", String.valueOf(problem)));
    }
}
