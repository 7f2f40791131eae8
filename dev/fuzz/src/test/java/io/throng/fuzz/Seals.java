package io.throng.fuzz;

import io.throng.base.internal.counters.Counters;
import io.throng.client.internal.runtime.ClientRuntime;
import io.throng.client.internal.runtime.Transport;
import io.throng.gateway.internal.core.GatewaySettings;
import io.throng.model.GameMode;
import io.throng.model.internal.admission.Ticket;
import io.throng.protocol.internal.seal.AesGcm;
import io.throng.protocol.internal.seal.ClientHandshake;
import io.throng.protocol.internal.seal.ConnectToken;
import io.throng.protocol.internal.seal.Datagrams;
import io.throng.protocol.internal.seal.GatewayHandshake;
import io.throng.protocol.internal.seal.Identity;
import io.throng.protocol.internal.seal.Seal;
import io.throng.protocol.internal.seal.TokenKey;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.LongSupplier;

/** All the fuzz targets' use of tokens, handshakes and seals. Every instance produces the same bytes. */
final class Seals {
    static final long EPOCH_SECOND = 1_800_000_000L;
    static final int MAX_DATAGRAM_BYTES = Datagrams.MAX_BYTES;
    static final InetSocketAddress ADDRESS = new InetSocketAddress(InetAddress.getLoopbackAddress(), 1);

    private static final TokenKey KEY = TokenKey.generate(new SplittableRandom(1));

    private final Counters counters = new Counters();
    private final GatewayHandshake gateway = new GatewayHandshake(() -> KEY, new SplittableRandom(2), counters);
    private final ClientHandshake client = new ClientHandshake(mint("player"), new SplittableRandom(3));
    private GatewayHandshake.Acceptance accepted;

    static GatewaySettings gatewaySettings() {
        return new GatewaySettings(KEY, 8);
    }

    static String token(String playerId) {
        return mint(playerId).encode();
    }

    /** A WebSocket's first message. */
    static String request(String token) {
        return GatewayHandshake.streamRequest(token);
    }

    /** @throws IllegalArgumentException if the text is not a token */
    static List<String> gatewaysOf(String token) {
        return ConnectToken.parse(token).gateways();
    }

    static ClientRuntime client(String playerId, GameMode game, Transport transport, LongSupplier clock) {
        return new ClientRuntime(
                mint(playerId), game, transport, clock, new SplittableRandom(playerId.hashCode()), Runnable::run);
    }

    /** The player whom a gateway would let in with this text over a WebSocket. */
    Optional<String> playerOf(String request) {
        return Optional.ofNullable(gateway.check(request, EPOCH_SECOND, reason -> {}))
                .map(Ticket::playerId);
    }

    /** Returns the gateway's answer, or null. */
    byte[] toGateway(byte[] datagram) {
        return gateway.handle(datagram, datagram.length, ADDRESS, EPOCH_SECOND, request -> {
            accepted = accepted == null ? request.accept(7, AesGcm.JDK) : accepted;
            return accepted.answer();
        });
    }

    void toClient(byte[] datagram) {
        client.handle(datagram, datagram.length);
    }

    /** What the client's handshake would send now, or null. */
    byte[] fromClient() {
        return client.poll(0);
    }

    boolean hasKeys(boolean isClient) {
        return sealOf(isClient) != null;
    }

    byte[] seal(boolean isClient, byte[] packet) {
        byte[] datagram = new byte[MAX_DATAGRAM_BYTES];
        return Arrays.copyOf(datagram, sealOf(isClient).seal(packet, packet.length, datagram));
    }

    boolean opens(boolean isClient, byte[] datagram) {
        Seal.sessionId(datagram, datagram.length);
        return sealOf(isClient).open(datagram, datagram.length, new byte[MAX_DATAGRAM_BYTES], counters) >= 0;
    }

    private Seal sealOf(boolean isClient) {
        return isClient ? client.seal() : accepted == null ? null : accepted.seal();
    }

    private static ConnectToken mint(String playerId) {
        return KEY.mint(
                new Identity(playerId, "data"),
                List.of("127.0.0.1:1", "[::1]:1"),
                EPOCH_SECOND + 60,
                new SplittableRandom(playerId.hashCode()));
    }
}
