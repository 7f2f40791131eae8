package io.throng.engine.internal.operations;

import static java.net.HttpURLConnection.HTTP_BAD_METHOD;
import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;
import static java.net.HttpURLConnection.HTTP_ENTITY_TOO_LARGE;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_OK;
import static java.net.HttpURLConnection.HTTP_UNAVAILABLE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.throng.base.internal.text.Escapes;
import io.throng.model.AdminRequest;
import io.throng.model.internal.hosting.GameGuard;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A game's admin routes, without HTTP, so that the admin port and the test kit give the same answers. */
public final class GameRoutes {
    public static final String PREFIX = "/game/";
    public static final String GET = "GET";
    public static final String POST = "POST";
    public static final int MAX_UNANSWERED = 64;

    private static final int MAX_ROUTES = 256;
    private static final int MAX_BODY_BYTES = 16 * 1024;
    private static final Pattern NAME = Pattern.compile("(?=.{1,100}$)[\\w-]+(/[\\w-]+)*");

    private record Sample(int number, List<String> texts) {}

    private final Posts posts;
    private final GameGuard guard;
    private final Executor releases;

    /** By method and path, such as {@code GET /game/scores}. */
    private final Map<String, Consumer<AdminRequest>> handlers = new ConcurrentSkipListMap<>();

    /** Guarded by the lock of this object. */
    private final Set<RouteCall> unanswered = new HashSet<>();

    /** @param releases sends the game's answers, once a standby has what the game did */
    public GameRoutes(Posts posts, Executor releases, GameGuard guard) {
        this.releases = releases;
        this.posts = posts;
        this.guard = guard;
    }

    /** The world's thread only. */
    public void add(String method, String name, Consumer<AdminRequest> handler) {
        requireNonNull(handler, "handler");
        if (!NAME.matcher(name).matches()) {
            throw new IllegalArgumentException("'" + Escapes.line(name) + "' cannot name a route; use up to 100"
                    + " letters, digits, - and _, with / only between them, as in round/skip");
        }
        if (handlers.size() == MAX_ROUTES) {
            throw new IllegalStateException("the game already has " + MAX_ROUTES + " routes; give one route fields");
        }
        if (handlers.isEmpty()) {
            // Jackson takes many ticks' time to load, which is better spent as the game starts than on a request.
            var unused = RequestFields.ofBody(
                    RouteAnswer.of(HTTP_OK, new Sample(0, List.of(""))).json());
        }
        if (handlers.putIfAbsent(routeOf(method, name), handler) != null) {
            throw new IllegalArgumentException(routeOf(method, name) + " already has a handler; add each route once");
        }
    }

    /**
     * Starts a request. Any thread.
     *
     * @param target what follows the {@link #PREFIX}, with the query if there is one
     */
    public RouteCall call(String method, String target, byte[] body) {
        var call = new RouteCall();
        String[] parts = target.split("\\?", 2);
        String route = routeOf(method, parts[0]);
        String query = parts.length == 1 ? "" : parts[1];
        Consumer<AdminRequest> handler = handlers.get(route);
        if (handler == null) {
            call.outcome.complete(noRoute(parts[0]));
            return call;
        }
        if (body.length > MAX_BODY_BYTES) {
            return call.refuse(HTTP_ENTITY_TOO_LARGE, "the body is over " + MAX_BODY_BYTES + " bytes");
        }
        // If either were ignored, a request that was meant for one player could act on them all.
        boolean isGet = method.equals(GET);
        if (isGet ? body.length > 0 : !query.isEmpty()) {
            return call.refuse(HTTP_BAD_REQUEST, "a GET has its fields in the query, and a POST in its JSON body");
        }
        try {
            String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(body)).toString();
            Supplier<RequestFields> fields = () -> isGet ? RequestFields.ofQuery(query) : RequestFields.ofBody(text);
            admit(call);
            posts.add(() -> call.run(route, handler, text, fields, releases, guard));
            return call;
        } catch (CharacterCodingException e) {
            return call.refuse(HTTP_BAD_REQUEST, "the body is not UTF-8");
        } catch (RejectedExecutionException e) {
            return call.refuse(HTTP_UNAVAILABLE, String.valueOf(e.getMessage()));
        }
    }

    /** Tells each caller that is still waiting that the world has stopped. Any thread. */
    public synchronized void abandonAll() {
        unanswered.forEach(RouteCall::abandon);
        unanswered.clear();
    }

    private synchronized void admit(RouteCall call) {
        unanswered.removeIf(each -> each.outcome.isDone());
        if (unanswered.size() == MAX_UNANSWERED) {
            throw new RejectedExecutionException(
                    MAX_UNANSWERED + " requests are already waiting for the game; try again later");
        }
        unanswered.add(call);
    }

    private RouteAnswer noRoute(String name) {
        List<String> methods = Stream.of(GET, POST)
                .filter(method -> handlers.containsKey(routeOf(method, name)))
                .toList();
        if (methods.isEmpty()) {
            return RouteAnswer.error(HTTP_NOT_FOUND, "the game has no such route; it has " + handlers.keySet());
        }
        RouteAnswer refusal = RouteAnswer.error(HTTP_BAD_METHOD, "use " + String.join(" or ", methods));
        return new RouteAnswer(refusal.status(), refusal.json(), String.join(", ", methods));
    }

    private static String routeOf(String method, String name) {
        return method + " " + PREFIX + name;
    }
}
