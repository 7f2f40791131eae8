package io.throng.fuzz;

import static io.throng.fuzz.Oracle.check;

import io.throng.client.ThrongClient;
import io.throng.client.internal.runtime.ClientRuntime;
import io.throng.engine.internal.core.Engine;
import io.throng.engine.internal.core.EngineSettings;
import io.throng.engine.internal.levels.LevelText;
import io.throng.engine.internal.service.LevelFiles;
import io.throng.gateway.internal.core.Gateway;
import io.throng.gateway.internal.session.ClientTransport;
import io.throng.gateway.internal.session.Endpoint;
import io.throng.gateway.internal.session.Session;
import io.throng.link.internal.batch.Outlet;
import io.throng.model.ServerWorld;
import io.throng.protocol.internal.seal.AesGcm;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * A real engine, gateway and clients in memory, with links that a test can tap. It advances a whole tick at a time, to be
 * quick, since it is built again for every input. An exception in the game's code, on any side, fails the next tick.
 */
final class Rig {
    static final long GATEWAY_ID = 1;
    static final long TICK_NS = 1_000_000_000L / 30;

    private static final EngineSettings SETTINGS = EngineSettings.of(Zoo.SETTINGS);
    private static final LevelText LEVEL = LevelFiles.read(new Zoo(), null);

    final Engine engine = new Engine(new Zoo(), LEVEL, SETTINGS, 1, Runnable::run, 0);
    final Pipe up = new Pipe();
    final Pipe down = new Pipe();
    long nowNs;

    private final List<ClientRuntime> clients = new ArrayList<>();
    private final List<MemoryTransport> transports = new ArrayList<>();
    private final Gateway gateway = new Gateway(
            GATEWAY_ID, Seals.gatewaySettings(), new SplittableRandom(1), up, this::toClient, AesGcm.JDK, 0);
    private Throwable gameFailure;

    /** One direction of the engine link. */
    static final class Pipe implements Outlet {
        Consumer<byte[]> tap = message -> {};

        private final Queue<DirectBuffer> unread = new ArrayDeque<>();

        @Override
        public boolean offer(DirectBuffer buffer, int offset, int length) {
            byte[] message = new byte[length];
            buffer.getBytes(offset, message);
            tap.accept(message);
            return unread.add(new UnsafeBuffer(message));
        }

        @Override
        public void close() {}
    }

    Rig() {
        engine.world().parts.guard.observe(this::onGameFailure);
        engine.poll();
        engine.inbox().offerGateway(GATEWAY_ID, down, 0);
    }

    ServerWorld server() {
        return engine.world();
    }

    /** Starts a real client connecting. */
    ClientRuntime connect(String playerId) {
        var address = new InetSocketAddress(Seals.ADDRESS.getAddress(), transports.size());
        var transport = new MemoryTransport(datagram ->
                gateway.onDatagram(datagram, datagram.length, Endpoint.of(address), nowNs, Seals.EPOCH_SECOND));
        ClientRuntime client = Seals.client(playerId, new Zoo(), transport, () -> nowNs);
        client.guard().observe(this::onGameFailure);
        transports.add(transport);
        clients.add(client);
        return client;
    }

    ClientRuntime join(ClientRuntime client) {
        runUntil("a client could not join", () -> client.state() == ThrongClient.State.PLAYING);
        return client;
    }

    /** Connects as a WebSocket does, so that packets need no seal. Returns the sink for the client's packets. */
    Consumer<byte[]> connectBare(String playerId, Consumer<byte[]> toClient) {
        ClientTransport transport = (packet, length) -> {
            toClient.accept(Arrays.copyOf(packet, length));
            return length;
        };
        Session session = gateway.onStream(transport, Seals.request(Seals.token(playerId)), nowNs, Seals.EPOCH_SECOND);
        return packet -> session.onStreamPacket(packet, nowNs);
    }

    void runUntil(String problem, BooleanSupplier isDone) {
        for (int ticks = 0; !isDone.getAsBoolean(); ticks++) {
            check(ticks < 150, problem);
            tick();
        }
    }

    void tick() {
        nowNs += TICK_NS;
        serve();
        for (DirectBuffer message = up.unread.poll(); message != null; message = up.unread.poll()) {
            engine.inbox().offerMessage(message, 0, message.capacity(), nowNs);
        }
        tickEngine();
        for (DirectBuffer message = down.unread.poll(); message != null; message = down.unread.poll()) {
            gateway.onEngineMessage(message, 0, message.capacity(), nowNs);
        }
        serve();
        clients.forEach(ClientRuntime::poll);
        checkGame();
    }

    void tickEngine() {
        engine.inbox().offerTicks(nowNs);
        while (engine.poll()) {
            checkGame();
        }
    }

    private void serve() {
        while (gateway.work(nowNs)) {
            // A send pass takes no simulated time.
        }
    }

    private void checkGame() {
        if (gameFailure != null) {
            throw new AssertionError("the game was given something that made it throw", gameFailure);
        }
    }

    private void onGameFailure(Object subject, Throwable failure) {
        gameFailure = failure;
    }

    private boolean toClient(byte[] datagram, int length, Endpoint to) {
        return transports.get(to.port()).arrived.add(Arrays.copyOf(datagram, length));
    }
}
