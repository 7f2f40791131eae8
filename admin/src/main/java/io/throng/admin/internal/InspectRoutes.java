package io.throng.admin.internal;

import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;
import static java.net.HttpURLConnection.HTTP_CONFLICT;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_OK;
import static java.net.HttpURLConnection.HTTP_UNAVAILABLE;

import io.throng.admin.internal.http.Body;
import io.throng.admin.internal.http.Refusal;
import io.throng.admin.internal.http.Reply;
import io.throng.admin.internal.http.Route;
import io.throng.base.internal.text.Names;
import io.throng.engine.internal.calls.CallCounts;
import io.throng.engine.internal.inspection.ActorSummary;
import io.throng.engine.internal.inspection.InspectionException;
import io.throng.engine.internal.inspection.Inspections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;

/** The routes that find actors, show one as a player is sent it, and count calls. None of them changes the world. */
record InspectRoutes(WorldThread world) {
    private static final int MAX_NAME_BYTES = 1024;
    private static final int DEFAULT_LIMIT = 100;
    private static final int MAX_LIMIT = 10_000;

    record Actors(List<ActorSummary> actors, boolean hasMore) {}

    record Calls(String rpc, long byClients, long byServer, Map<String, Long> refused) {
        static Calls of(CallCounts.Count count) {
            Map<String, Long> refused = new TreeMap<>();
            count.refused().forEach((reason, calls) -> refused.put(Names.label(reason), calls));
            return new Calls(count.rpc(), count.byClients(), count.byServer(), refused);
        }
    }

    List<Route> routes() {
        return List.of(
                Route.post("/actors", List.of("type", "player", "limit"), this::actors),
                Route.post("/inspect", List.of("actor", "player", "connection"), this::inspect),
                Route.get("/calls", this::calls));
    }

    private Reply actors(Body body) {
        String type = body.optionalText("type", MAX_NAME_BYTES).orElse(null);
        String player =
                body.optionalText("player", PlayerRoutes.MAX_PLAYER_BYTES).orElse(null);
        int limit = body.optionalInt("limit", 1, MAX_LIMIT).orElse(DEFAULT_LIMIT);
        List<ActorSummary> found =
                await(world.command(game -> game.parts.inspections.finder.list(type, player, limit + 1)));
        return Reply.json(HTTP_OK, new Actors(found.subList(0, Math.min(limit, found.size())), found.size() > limit));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The inner future is composed into the result.
    private Reply inspect(Body body) {
        var question = new Inspections.Question(
                body.optionalTextOrWhole("actor", MAX_NAME_BYTES).orElse(null),
                body.optionalText("player", PlayerRoutes.MAX_PLAYER_BYTES).orElse(null),
                body.optionalInt("connection", 1, Integer.MAX_VALUE).orElse(null));
        if (question.actor() == null && question.player() == null && question.connection() == null) {
            throw new Refusal(HTTP_BAD_REQUEST, "give an 'actor', a 'player' or both");
        }
        var inspection = world.command(game -> game.parts.inspections.inspect(question));
        return Reply.json(HTTP_OK, InspectionJson.of(await(inspection.thenCompose(Function.identity()))));
    }

    private Reply calls() {
        CallCounts.Reading counts = await(world.command(game -> game.parts.callCounts.read()));
        return Reply.json(
                HTTP_OK, Map.of("calls", counts.all().stream().map(Calls::of).toList()));
    }

    private static <T> T await(CompletableFuture<T> answer) {
        try {
            return WorldThread.await(answer);
        } catch (CompletionException e) {
            if (e.getCause() instanceof InspectionException problem) {
                int status =
                        switch (problem.kind) {
                            case NOT_FOUND -> HTTP_NOT_FOUND;
                            case AMBIGUOUS -> HTTP_CONFLICT;
                            case UNAVAILABLE -> HTTP_UNAVAILABLE;
                        };
                throw new Refusal(status, String.valueOf(problem.getMessage()));
            }
            throw e;
        }
    }
}
