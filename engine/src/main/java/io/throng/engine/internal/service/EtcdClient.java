package io.throng.engine.internal.service;

import static java.net.HttpURLConnection.HTTP_OK;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.throng.link.internal.loop.Loop;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Sends requests to the JSON gateway of an etcd cluster. It asks the member that answered last, and then the next whenever one fails or is
 * slow. The first answer counts, and the other requests are not called off, so a request must be safe to repeat. Any thread.
 */
final class EtcdClient {
    /** The machine that has just failed may have had a member too, and a takeover cannot wait for that one's time-out. */
    private static final long HEAD_START_MS = 150;

    private static final Duration TIMEOUT = Duration.ofSeconds(2);
    private static final Executor THREADS = Executors.newCachedThreadPool(work -> Loop.newDaemon("arbiter", work));

    private final List<URI> members;
    private final EtcdArbiter.@Nullable Login login;
    private volatile int preferred;

    /** What etcd gave for the login. Every member accepts it. */
    private volatile @Nullable String token;

    /** Loaded at the first request, on one of the client's threads, so that a world with no follower does not pay for it. */
    private static final class Shared {
        static final ObjectMapper JSON = new ObjectMapper();
        static final HttpClient HTTP = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .proxy(HttpClient.Builder.NO_PROXY)
                .build();
    }

    EtcdClient(List<URI> members, EtcdArbiter.@Nullable Login login) {
        this.members = List.copyOf(members);
        this.login = login;
    }

    /** Does not block. If no member answers, the future fails with an {@link IOException} that says why for each. */
    CompletableFuture<JsonNode> post(String path, Map<String, ?> body) {
        var answer = new CompletableFuture<JsonNode>();
        List<CompletableFuture<String>> failures = new ArrayList<>();
        CompletableFuture<Boolean> turn = CompletableFuture.completedFuture(true);
        int first = preferred;
        for (int i = 0; i < members.size(); i++) {
            int index = (first + i) % members.size();
            var nextTurn = new CompletableFuture<Boolean>();
            failures.add(turn.thenComposeAsync(
                            unused -> {
                                var unusedTimer =
                                        nextTurn.completeOnTimeout(true, HEAD_START_MS, TimeUnit.MILLISECONDS);
                                return answer.isDone() ? answer : ask(members.get(index), path, body);
                            },
                            THREADS)
                    .handle((json, failure) -> {
                        if (failure == null && !answer.isDone()) {
                            preferred = index;
                            answer.complete(json);
                        }
                        nextTurn.complete(true);
                        return failure == null ? "" : members.get(index).getAuthority() + ": " + describe(failure);
                    }));
            turn = nextTurn;
        }
        var unused = CompletableFuture.allOf(failures.toArray(CompletableFuture<?>[]::new))
                .thenRun(() -> answer.completeExceptionally(new IOException(
                        failures.stream().map(CompletableFuture::join).sorted().collect(Collectors.joining("; ")))));
        return answer;
    }

    @Override
    public String toString() {
        return members.stream().map(URI::toString).collect(Collectors.joining(" and "));
    }

    /** A token expires after a few minutes, or when etcd's users change, so a refusal of an old one is followed by a new login. */
    private CompletableFuture<JsonNode> ask(URI member, String path, Map<String, ?> body) {
        EtcdArbiter.Login user = login;
        String known = token;
        if (user == null) {
            return send(member, path, body, null);
        }
        if (known == null) {
            return logInAndSend(user, member, path, body);
        }
        return send(member, path, body, known)
                .exceptionallyCompose(failure -> failure.getCause() instanceof Refused
                        ? logInAndSend(user, member, path, body)
                        : CompletableFuture.failedFuture(failure));
    }

    private CompletableFuture<JsonNode> logInAndSend(
            EtcdArbiter.Login user, URI member, String path, Map<String, ?> body) {
        return send(member, "/v3/auth/authenticate", Map.of("name", user.user(), "password", user.password()), null)
                .thenCompose(answer -> {
                    String fresh = answer.path("token").asText();
                    token = fresh;
                    return send(member, path, body, fresh);
                });
    }

    private static CompletableFuture<JsonNode> send(
            URI member, String path, Map<String, ?> body, @Nullable String authorization) {
        var request = HttpRequest.newBuilder(member.resolve(path))
                .timeout(TIMEOUT)
                .POST(HttpRequest.BodyPublishers.ofString(
                        Shared.JSON.valueToTree(body).toString()));
        if (authorization != null) {
            request.header("Authorization", authorization);
        }
        // The request's own time-out closes its connection, but does not cover an answer that stops halfway.
        return Shared.HTTP
                .sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .orTimeout(2 * TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)
                .thenApply(EtcdClient::read);
    }

    private static JsonNode read(HttpResponse<String> response) {
        JsonNode json;
        try {
            json = Shared.JSON.readTree(response.body());
        } catch (JsonProcessingException e) {
            json = MissingNode.getInstance();
        }
        if (response.statusCode() == HTTP_OK && json.path("header").has("revision")) {
            return json;
        }
        throw new Refused(json.path("message")
                .asText("HTTP " + response.statusCode() + ", which is not an answer of etcd 3.4 or newer"));
    }

    private static String describe(Throwable failure) {
        Throwable cause =
                failure instanceof CompletionException ? requireNonNullElse(failure.getCause(), failure) : failure;
        if (cause instanceof ConnectException) {
            return "cannot connect";
        }
        return cause instanceof TimeoutException
                ? "timed out"
                : requireNonNullElse(cause.getMessage(), cause.toString());
    }

    /** A member has answered, but not with a result. */
    private static final class Refused extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Refused(String message) {
            super(message, null, false, false);
        }
    }
}
