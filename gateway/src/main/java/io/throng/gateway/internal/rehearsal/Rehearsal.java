package io.throng.gateway.internal.rehearsal;

import io.throng.gateway.internal.core.Gateway;
import io.throng.gateway.internal.core.GatewaySettings;
import io.throng.gateway.internal.session.Endpoint;
import io.throng.protocol.internal.seal.AesGcm;
import io.throng.protocol.internal.seal.ClientHandshake;
import io.throng.protocol.internal.seal.ConnectToken;
import io.throng.protocol.internal.seal.Identity;
import io.throng.protocol.internal.seal.TokenKey;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Runs a throwaway gateway against a made-up crowd, in memory. A new gateway is often met by a rush of clients, and
 * until the JIT has caught up it costs several times as much per client and competes with the compiler for a core.
 */
public final class Rehearsal {
    private static final int CLIENTS = 96;
    private static final int LOSE_ONE_IN = 64;

    private final SplittableRandom random = new SplittableRandom(1);
    private final TokenKey key = TokenKey.generate(random);
    private final StandInEngine engine = new StandInEngine(random);
    private final AesGcm cipher;
    private final Gateway gateway;
    private final StandInClient[] clients = new StandInClient[CLIENTS];
    private long nowNs;
    private int ticks;

    Rehearsal(AesGcm cipher) {
        this.cipher = cipher;
        gateway = new Gateway(1, new GatewaySettings(key, 2 * CLIENTS), random, engine, this::toClient, cipher, 0);
        Arrays.setAll(clients, this::newClient);
    }

    public static void run(Duration duration, AesGcm cipher) {
        long endNs = System.nanoTime() + duration.toNanos();
        for (Rehearsal rehearsal = new Rehearsal(cipher); System.nanoTime() - endNs < 0; ) {
            rehearsal.tick();
        }
    }

    void tick() {
        nowNs += StandInEngine.SETTINGS.tickNs();
        if (++ticks % 2 == 0) {
            int leaver = ticks / 2 % CLIENTS;
            clients[leaver].close();
            clients[leaver] = newClient(leaver);
        }
        for (StandInClient client : clients) {
            client.tick(ticks, nowNs);
        }
        gateway.work(nowNs);
        engine.tick((buffer, offset, length) -> gateway.onEngineMessage(buffer, offset, length, nowNs));
        while (gateway.work(nowNs)) {
            // To the end of the round.
        }
    }

    /** How many clients are being sent state, which is what shows that the hot paths are reached. */
    long clientsServed() {
        return Arrays.stream(clients).filter(StandInClient::hasState).count();
    }

    private StandInClient newClient(int index) {
        // The address only tells the clients apart. Nothing is sent to it.
        var address = Endpoint.of(new InetSocketAddress(InetAddress.getLoopbackAddress(), index + 1));
        ConnectToken token = key.mint(new Identity("stand-in", ""), List.of(), 1, random);
        return new StandInClient(
                new ClientHandshake(token, random, cipher),
                nowNs,
                (datagram, offset, length) -> gateway.onDatagram(datagram, length, address, nowNs, 0));
    }

    private boolean toClient(byte[] datagram, int length, Endpoint to) {
        if (random.nextInt(LOSE_ONE_IN) != 0) {
            clients[to.port() - 1].onDatagram(datagram, length, nowNs);
        }
        return true;
    }
}
