package io.throng.admin.internal;

import static java.net.HttpURLConnection.HTTP_ACCEPTED;
import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_OK;
import static java.net.HttpURLConnection.HTTP_UNAVAILABLE;

import io.throng.admin.internal.http.Body;
import io.throng.admin.internal.http.Refusal;
import io.throng.admin.internal.http.Reply;
import io.throng.admin.internal.http.Route;
import io.throng.base.internal.text.Addresses;
import io.throng.gateway.internal.service.GatewayService;
import io.throng.protocol.internal.seal.Datagrams;
import io.throng.tokens.Tokens;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The routes that drain a process's gateways and mint tokens with the gateways' key. */
final class GatewayRoutes {
    private static final int MAX_ADDRESS_BYTES = 200;
    private static final int MAX_DATA_BYTES = 512;
    private static final int DEFAULT_TTL_SECONDS = 300;
    private static final int MAX_TTL_SECONDS = 86_400;

    private final List<GatewayService> gateways;
    private final Tokens tokens;
    private final List<String> advertised;

    GatewayRoutes(List<GatewayService> gateways, Tokens tokens, List<String> advertised) {
        this.gateways = gateways;
        this.tokens = tokens;
        this.advertised = advertised;
    }

    List<Route> routes() {
        return List.of(
                Route.post("/drain", List.of("gateway"), this::drain),
                Route.post("/tokens", List.of("player", "data", "gateways", "ttlSeconds"), this::mint));
    }

    private Reply drain(Body body) {
        Optional<String> named = body.optionalText("gateway", MAX_ADDRESS_BYTES);
        List<GatewayService> chosen = gateways.stream()
                .filter(gateway -> named.isEmpty() || named.get().equals(Addresses.format(gateway.address())))
                .toList();
        if (chosen.isEmpty()) {
            throw new Refusal(HTTP_NOT_FOUND, "this process has no such gateway; it has " + addresses(gateways));
        }
        for (GatewayService gateway : chosen) {
            var unused = gateway.drain();
        }
        return Reply.json(HTTP_ACCEPTED, Map.of("draining", addresses(chosen)));
    }

    private Reply mint(Body body) {
        String player = body.text("player", PlayerRoutes.MAX_PLAYER_BYTES);
        String data = body.optionalText("data", MAX_DATA_BYTES).orElse("");
        int ttlSeconds = body.optionalInt("ttlSeconds", 1, MAX_TTL_SECONDS).orElse(DEFAULT_TTL_SECONDS);
        List<String> listed = body.optionalTexts("gateways").orElseGet(this::someGateways);
        String token = tokens.forWorld(gateways.get(0).reading().world())
                .forGateways(listed.toArray(String[]::new))
                .withLife(Duration.ofSeconds(ttlSeconds))
                .mint(player, data);
        return Reply.json(HTTP_OK, Map.of("token", token, "gateways", listed, "ttlSeconds", ttlSeconds));
    }

    /** Picks at random for each token, so that players spread over more gateways than one token can list. */
    private List<String> someGateways() {
        List<String> all = new ArrayList<>(advertised.isEmpty() ? ownAvailable() : advertised);
        Collections.shuffle(all);
        return all.subList(0, Math.min(all.size(), Datagrams.MAX_GATEWAYS));
    }

    private List<String> ownAvailable() {
        if (gateways.get(0).address().getAddress().isAnyLocalAddress()) {
            throw new Refusal(
                    HTTP_BAD_REQUEST,
                    "this process listens on every address, so it does not know which one players reach; give 'gateways', or start it with --advertise");
        }
        List<GatewayService> available = gateways.stream()
                .filter(gateway -> gateway.reading().state().isInService())
                .toList();
        if (available.isEmpty()) {
            throw new Refusal(HTTP_UNAVAILABLE, "no gateway of this process takes players now; see /ready");
        }
        return addresses(available);
    }

    private static List<String> addresses(List<GatewayService> some) {
        return some.stream().map(gateway -> Addresses.format(gateway.address())).toList();
    }
}
