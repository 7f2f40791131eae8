package io.throng.engine.internal.service;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.databind.JsonNode;
import io.throng.engine.internal.takeover.Arbiter;
import java.io.IOException;
import java.net.URI;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** The arbiter for engines on several machines: an etcd cluster with a key for each world, which one transaction compares and sets. */
public final class EtcdArbiter implements Arbiter {
    private static final String PREFIX = "/throng/terms/";

    private final EtcdClient etcd;

    /** An etcd user. Its text leaves the password out. */
    public record Login(String user, String password) {
        @Override
        public String toString() {
            return user;
        }
    }

    /**
     * This does no I/O and starts no thread.
     *
     * @param members the client URLs of one cluster, as {@code http[s]://HOST:PORT}
     * @param login null if the cluster has no authentication
     */
    public EtcdArbiter(List<URI> members, @Nullable Login login) {
        etcd = new EtcdClient(members, login);
    }

    @Override
    public CompletableFuture<Optional<Term>> compareAndSet(long worldId, @Nullable Term expected, Term next) {
        String key = keyOf(worldId);
        Map<String, String> comparison = expected == null
                ? Map.of("key", key, "result", "EQUAL", "target", "CREATE", "create_revision", "0")
                : Map.of("key", key, "result", "EQUAL", "target", "VALUE", "value", encode(TermText.of(expected)));
        Map<String, ?> transaction = Map.of(
                "compare", List.of(comparison),
                "success", List.of(Map.of("request_put", Map.of("key", key, "value", encode(TermText.of(next))))),
                "failure", List.of(Map.of("request_range", Map.of("key", key))));
        return etcd.post("/v3/kv/txn", transaction)
                .thenApply(answer -> answer.path("succeeded").asBoolean()
                        ? Optional.of(next)
                        : termIn(answer.at("/responses/0/response_range/kvs/0")));
    }

    @Override
    public CompletableFuture<Optional<Term>> read(long worldId) {
        return etcd.post("/v3/kv/range", Map.of("key", keyOf(worldId)))
                .thenApply(answer -> termIn(answer.at("/kvs/0")));
    }

    @Override
    public CompletableFuture<?> forget(long worldId) {
        return etcd.post("/v3/kv/deleterange", Map.of("key", keyOf(worldId)));
    }

    @Override
    public String toString() {
        return "etcd at " + etcd;
    }

    private static Optional<Term> termIn(JsonNode entry) {
        if (entry.isMissingNode()) {
            return Optional.empty();
        }
        try {
            return Optional.of(TermText.parse(
                    new String(Base64.getDecoder().decode(entry.path("value").asText()), US_ASCII)));
        } catch (IOException e) {
            throw new CompletionException(e);
        }
    }

    private static String keyOf(long worldId) {
        return encode(PREFIX + Long.toHexString(worldId));
    }

    private static String encode(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(US_ASCII));
    }
}
