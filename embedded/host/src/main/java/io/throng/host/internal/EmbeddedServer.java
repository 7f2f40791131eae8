package io.throng.host.internal;

import io.throng.base.internal.text.Escapes;
import io.throng.client.ThrongClient;
import io.throng.client.internal.runtime.Transport;
import io.throng.engine.internal.core.Engine;
import io.throng.engine.internal.core.EngineSettings;
import io.throng.engine.internal.service.CheckpointWriter;
import io.throng.engine.internal.service.LevelFiles;
import io.throng.engine.internal.service.Lifecycle;
import io.throng.engine.internal.world.GameWorld;
import io.throng.gateway.internal.core.Gateway;
import io.throng.gateway.internal.core.GatewaySettings;
import io.throng.gateway.internal.service.GatewayService;
import io.throng.gateway.internal.session.DatagramReceiver;
import io.throng.gateway.internal.session.DatagramSink;
import io.throng.gateway.internal.session.Endpoint;
import io.throng.gateway.internal.udp.IoPath;
import io.throng.gateway.internal.udp.UdpPort;
import io.throng.link.internal.batch.Outlet;
import io.throng.link.internal.loop.Loop;
import io.throng.model.GameMode;
import io.throng.model.internal.hosting.Offloads;
import io.throng.protocol.internal.seal.AesGcm;
import io.throng.protocol.internal.seal.TokenKey;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.function.Predicate;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The engine's thread and a gateway's. The gateway's thread also feeds the ring, so no media driver is needed. */
public final class EmbeddedServer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(EmbeddedServer.class);
    private static final long GATEWAY_ID = 1;
    private static final int UNREAD_CHUNKS = 64;

    private final ExecutorService workers = Executors.newCachedThreadPool(Offloads::newThread);
    private final BlockingQueue<byte[]> downlink = new ArrayBlockingQueue<>(UNREAD_CHUNKS);
    private final LocalTransports local = new LocalTransports();
    private final DatagramReceiver receiver = this::onDatagram;
    private final Queue<CompletableFuture<?>> unanswered = new ConcurrentLinkedQueue<>();
    private final @Nullable UdpPort port;
    private final Engine engine;
    private final CheckpointWriter checkpoints;
    private final CompletableFuture<Throwable> failure = new CompletableFuture<>();
    private final Gateway gateway;
    private final Loop worldLoop;
    private final Loop gatewayLoop;
    private final Thread exitHook = new Thread(this::onExit, "throng-stop");
    private volatile boolean isStopped;
    private boolean isMidPass;
    private long nowNs = System.nanoTime();

    public EmbeddedServer(GameMode game, EngineSettings settings, TokenKey key, @Nullable InetSocketAddress listen) {
        var random = new SecureRandom();
        engine = new Engine(
                game, LevelFiles.read(game, settings.levelFile()), settings, random.nextLong() | 1, workers, nowNs);
        checkpoints = new CheckpointWriter(engine, settings.checkpoint());
        try {
            // The portable socket, so that a game need not allow native access just to host a few players.
            port = listen == null ? null : IoPath.PORTABLE.listen(listen);
        } catch (RuntimeException e) {
            checkpoints.finish();
            throw e;
        }
        engine.inbox().offerGateway(GATEWAY_ID, outlet(this::toGateway), nowNs);
        gateway = new Gateway(
                GATEWAY_ID,
                new GatewaySettings(key, GatewaySettings.DEFAULT_MAX_CLIENTS),
                random,
                outlet(this::toEngine),
                new ToClients(),
                AesGcm.JDK,
                nowNs);

        worldLoop = new Loop("throng-world", Loop.sleeping(), engine::poll, failure);
        engine.world().parts.posts.wakeWith(worldLoop::wake);
        gatewayLoop = new Loop("throng-gateway", Loop.sleeping(), this::cycle, failure);
        try {
            Lifecycle.awaitStart(engine, failure);
        } catch (RuntimeException e) {
            release();
            throw e;
        }
        unlessExiting(() -> Runtime.getRuntime().addShutdownHook(exitHook));
        var unused = failure.thenAcceptAsync(cause -> {
            LOG.error("The host is stopping after a failure", Escapes.trace(cause));
            stop();
        });
    }

    public Optional<InetSocketAddress> address() {
        return Optional.ofNullable(port).map(UdpPort::address);
    }

    public ThrongClient connect(Function<Transport, ThrongClient> client) {
        if (isStopped) {
            throw stopped();
        }
        Transport transport = local.open();
        try {
            return client.apply(transport);
        } catch (RuntimeException e) {
            transport.close();
            throw e;
        }
    }

    public <T> CompletableFuture<T> ask(Function<GameWorld, T> question) {
        CompletableFuture<T> answer = engine.inbox().ask(question);
        unanswered.removeIf(CompletableFuture::isDone);
        unanswered.add(answer);
        if (isStopped) {
            answer.completeExceptionally(stopped());
        }
        return answer;
    }

    /** @throws IllegalStateException if anything was lost */
    @Override
    public void close() {
        if (worldLoop.isCurrentThread()) {
            throw new IllegalStateException(
                    "the host cannot be closed from the server's own thread, which has to finish its work first");
        }
        List<String> lost = stop();
        if (!lost.isEmpty()) {
            throw new IllegalStateException("the host has stopped, but " + String.join(", and ", lost));
        }
    }

    /** The first call returns a description of anything that was lost. Later calls return an empty list. */
    private synchronized List<String> stop() {
        if (isStopped) {
            return List.of();
        }
        isStopped = true;
        List<String> lost = new ArrayList<>(
                Lifecycle.awaitStop(engine, worldLoop, Duration.ofSeconds(Engine.DEFAULT_STOP_SECONDS), failure));
        lost.addAll(release());
        unlessExiting(() -> Runtime.getRuntime().removeShutdownHook(exitHook));
        return lost;
    }

    /**
     * Stops the host if the game has called {@link System#exit} on the world's thread, and waits for a stop that has
     * begun. Any other exit is left to the host's owner, whose own shutdown hook may still need the world.
     */
    private void onExit() {
        if (worldLoop.isExiting() || isStopped) {
            stop().forEach(loss -> LOG.error("Lost in stopping: {}", loss));
        }
    }

    private static void unlessExiting(Runnable changeHooks) {
        try {
            changeHooks.run();
        } catch (IllegalStateException e) {
            LOG.debug("The JVM is exiting, so its shutdown hooks can no longer change", e);
        }
    }

    private List<String> release() {
        gatewayLoop.close();
        worldLoop.close();
        engine.close();
        gateway.stop();
        List<String> lost = checkpoints.finish();
        workers.shutdownNow();
        if (port != null) {
            port.close();
        }
        unanswered.forEach(answer -> answer.completeExceptionally(stopped()));
        return lost;
    }

    private boolean cycle() {
        nowNs = System.nanoTime();
        local.receive(receiver);
        boolean isFlooded =
                port != null && port.receive(GatewayService.RECEIVE_BATCH, receiver) == GatewayService.RECEIVE_BATCH;
        while (!isMidPass && !downlink.isEmpty()) {
            byte[] chunk = downlink.remove();
            gateway.onEngineMessage(new UnsafeBuffer(chunk), 0, chunk.length, nowNs);
        }
        isMidPass = gateway.work(nowNs);
        engine.inbox().offerTicks(nowNs);
        return isMidPass || isFlooded;
    }

    private boolean toEngine(DirectBuffer message) {
        boolean hasRoom = engine.inbox().room() > 0;
        if (hasRoom) {
            engine.inbox().offerMessage(message, 0, message.capacity(), nowNs);
        }
        return hasRoom;
    }

    private boolean toGateway(DirectBuffer message) {
        byte[] chunk = new byte[message.capacity()];
        message.getBytes(0, chunk);
        return downlink.offer(chunk);
    }

    private void onDatagram(byte[] datagram, int length, Endpoint from) {
        gateway.onDatagram(datagram, length, from, nowNs, System.currentTimeMillis() / 1000);
    }

    private static Outlet outlet(Predicate<DirectBuffer> take) {
        return new Outlet() {
            @Override
            public boolean offer(DirectBuffer buffer, int offset, int length) {
                return take.test(new UnsafeBuffer(buffer, offset, length));
            }

            @Override
            public void close() {}
        };
    }

    private static IllegalStateException stopped() {
        return new IllegalStateException("the host has stopped");
    }

    private final class ToClients implements DatagramSink {
        @Override
        public boolean send(byte[] datagram, int length, Endpoint to) {
            return LocalTransports.isLocal(to.address())
                    ? local.send(datagram, length, to.address())
                    : port != null && port.send(datagram, length, to);
        }

        @Override
        public boolean isLossless(Endpoint to) {
            return LocalTransports.isLocal(to.address());
        }

        @Override
        public int flush() {
            return port == null ? 0 : port.flush();
        }
    }
}
