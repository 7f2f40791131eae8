package io.throng.admin.internal;

import static java.net.HttpURLConnection.HTTP_UNAVAILABLE;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.throng.admin.internal.http.Refusal;
import io.throng.admin.internal.http.Reply;
import io.throng.admin.internal.http.Subtree;
import io.throng.engine.internal.operations.RouteAnswer;
import io.throng.engine.internal.operations.RouteCall;
import io.throng.engine.internal.service.EngineService;
import io.throng.engine.internal.service.NotPrimaryException;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;

/** Passes requests to the game's own routes, and waits for each answer by the wall clock. */
record GameSubtree(EngineService engine) implements Subtree {
    @Override
    public Reply answer(String method, String target, byte[] body, BiConsumer<String, String> headers) {
        if (!engine.isPrimary()) {
            throw new Refusal(HTTP_UNAVAILABLE, NotPrimaryException.MESSAGE);
        }
        RouteCall call = engine.gameRoutes().call(method, target, body);
        if (!call.outcome
                .thenApply(unused -> true)
                .completeOnTimeout(false, RouteCall.TIME_LIMIT.toNanos(), TimeUnit.NANOSECONDS)
                .join()) {
            call.expire();
        }
        RouteAnswer answer = call.outcome.join();
        if (answer.allowed() != null) {
            headers.accept("Allow", answer.allowed());
        }
        return new Reply(answer.status(), "application/json", answer.json().getBytes(UTF_8));
    }
}
