package io.throng.admin.internal.http;

import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * One path of the admin port. The handler runs on one of the port's threads, and may throw a {@link Refusal}.
 *
 * @param fields the JSON fields that the request's body may have; any other field is refused
 */
public record Route(String method, String path, boolean needsKey, List<String> fields, Function<Body, Reply> handler) {
    /** A GET that needs no admin key, unlike those of {@link #get} and {@link #post}. */
    public static Route open(String path, Supplier<Reply> handler) {
        return new Route("GET", path, false, List.of(), unused -> handler.get());
    }

    public static Route get(String path, Supplier<Reply> handler) {
        return new Route("GET", path, true, List.of(), unused -> handler.get());
    }

    public static Route post(String path, List<String> fields, Function<Body, Reply> handler) {
        return new Route("POST", path, true, fields, handler);
    }
}
