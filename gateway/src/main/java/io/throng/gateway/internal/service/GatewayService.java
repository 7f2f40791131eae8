package io.throng.gateway.internal.service;

import io.throng.base.internal.limits.Timeouts;
import io.throng.base.internal.text.Addresses;
import io.throng.base.internal.text.SetupException;
import io.throng.gateway.internal.core.Gateway;
import io.throng.gateway.internal.core.GatewaySettings;
import io.throng.gateway.internal.rehearsal.Rehearsal;
import io.throng.gateway.internal.session.Sender;
import io.throng.gateway.internal.udp.IoPath;
import io.throng.gateway.internal.udp.UdpPort;
import io.throng.gateway.internal.web.WebPort;
import io.throng.gateway.internal.web.WebSettings;
import io.throng.link.internal.loop.Loop;
import io.throng.link.internal.terms.EngineChoice;
import io.throng.link.internal.terms.LineSource;
import io.throng.link.internal.terms.Lines;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.agrona.CloseHelper;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running gateway: one thread polls the engine link and the sockets, and any others help it to serve the clients. */
public final class GatewayService implements AutoCloseable {
    /** The most datagrams to take before serving clients again, so that a flood cannot stop the ticks. */
    public static final int RECEIVE_BATCH = 1024;

    public static final int DEFAULT_WARM_UP_SECONDS = 10;

    private static final Logger LOG = LoggerFactory.getLogger(GatewayService.class);

    private static final long GOODBYE_NS = 50_000_000;

    private final List<UdpPort> ports;
    private final @Nullable WebPort web;
    private final Lines lines;
    private final EngineChoice engines;
    private final Gateway gateway;
    private final SenderThreads senders;
    private final BlockingQueue<Runnable> tasks = new ArrayBlockingQueue<>(16);
    private final CompletableFuture<Boolean> ready = new CompletableFuture<>();
    private final CompletableFuture<Throwable> failure = new CompletableFuture<>();
    private final CompletableFuture<Boolean> drained = new CompletableFuture<>();
    private final GatewayInstruments instruments;
    private final Loop loop;
    private volatile boolean isDrainWanted;
    private volatile boolean isStopWanted;
    private boolean isStopping;
    private boolean isDraining;
    private boolean isMidPass;
    private long nowNs;

    /**
     * Starts the gateway, which dials its engine for as long as that takes, and becomes {@link #ready} later. If starting fails, the
     * constructor throws and leaves nothing running.
     *
     * @param warmUp the longest time to {@link Rehearsal rehearse} first
     * @param webSettings null for no TCP port
     */
    public GatewayService(
            InetSocketAddress listen,
            IoPath io,
            GatewaySettings settings,
            @Nullable WebSettings webSettings,
            LineSource link,
            Duration warmUp) {
        var random = new SecureRandom();
        long id = random.nextLong();
        ports = io.listen(listen, settings.threads());

        WebPort opened = null;
        try {
            opened = webSettings == null ? null : new WebPort(address(), webSettings, settings);
            lines = link.linesFor(id);
        } catch (SetupException e) {
            CloseHelper.quietCloseAll(ports);
            CloseHelper.quietClose(opened);
            throw e;
        }
        web = opened;
        LOG.info(
                "The gateway on {} uses {}, on {}",
                Addresses.format(address()),
                io.description(),
                ports.size() == 1 ? "one thread" : ports.size() + " threads");
        Rehearsal.run(warmUp, io.newCipher());
        engines = new EngineChoice(id, lines, new FromEngine(), System.nanoTime());
        List<Sender.Io> sending =
                ports.stream().map(port -> new Sender.Io(port, io.newCipher())).toList();
        gateway = new Gateway(id, settings, random, engines, sending, System.nanoTime());
        senders = new SenderThreads(gateway, ports, engines::readAhead);
        instruments = new GatewayInstruments(id, gateway, ports, System.nanoTime());
        loop = new Loop("gateway", link.newIdleStrategy(), this::cycle, failure);
    }

    public InetSocketAddress address() {
        return ports.get(0).address();
    }

    /** Completes once the gateway first mirrors a world, or with the cause if it fails before that. */
    public CompletableFuture<Boolean> ready() {
        return ready.applyToEither(failure.thenCompose(CompletableFuture::failedFuture), isReady -> isReady);
    }

    /** Completes if the gateway stops by itself. */
    public CompletableFuture<Throwable> failure() {
        return failure;
    }

    public CompletableFuture<Map<String, Long>> counters() {
        return CompletableFuture.supplyAsync(() -> gateway.counters().snapshot(), tasks::add);
    }

    /** The latest reading. Any thread may call this, and it never blocks. */
    public GatewayReading reading() {
        return instruments.latest();
    }

    /** Refuses newcomers from now on, and tells the clients to move. Completes once none is left. Any thread. */
    public CompletableFuture<Boolean> drain() {
        isDrainWanted = true;
        return drained.copy();
    }

    /** Gives its clients a few seconds to take their last events, and stops. */
    @Override
    public synchronized void close() {
        if (isStopWanted) {
            return;
        }
        isStopWanted = true;
        CompletableFuture.anyOf(drained, failure)
                .completeOnTimeout(false, Timeouts.LINGER_NS, TimeUnit.NANOSECONDS)
                .join();
        loop.close();
        if (!failure.isDone()) {
            gateway.stop();
        }
        // Over UDP the driver has yet to send the goodbye.
        LockSupport.parkNanos(GOODBYE_NS);
        engines.close();
        lines.close();
        CloseHelper.quietCloseAll(ports);
        CloseHelper.quietCloseAll(senders, web);
    }

    private boolean cycle() {
        long startNs = System.nanoTime();
        boolean isFlooded = senders.receive(startNs);
        // The senders may have read the clock since, and a session's time must not go back.
        nowNs = ports.size() == 1 ? startNs : System.nanoTime();
        if (web != null) {
            web.feed(gateway, nowNs);
        }
        if (isMidPass) {
            engines.readAhead();
        } else {
            betweenPasses();
        }
        // After a pass, the next tick may already be waiting, so look once more before idling.
        boolean wasMidPass = isMidPass;
        isMidPass = senders.work(nowNs);
        instruments.onWork(System.nanoTime() - startNs);
        return wasMidPass || isMidPass || isFlooded;
    }

    private void betweenPasses() {
        if (isDrainWanted && !isDraining) {
            isDraining = true;
            LOG.info("Draining {}, which has {} clients", Addresses.format(address()), gateway.clientCount());
            gateway.drain(nowNs);
        }
        if (isStopWanted && !isStopping) {
            isStopping = true;
            gateway.beginStop();
        }
        instruments.betweenPasses(nowNs);
        if (gateway.isReady() && ready.complete(true)) {
            LOG.info(
                    "Attached to the engine as gateway {}",
                    Long.toHexString(instruments.latest().id()));
        }
        if ((isDraining || isStopping) && instruments.latest().clients() == 0) {
            drained.complete(true);
        }
        engines.poll(nowNs);
        for (Runnable task = tasks.poll(); task != null; task = tasks.poll()) {
            task.run();
        }
    }

    private final class FromEngine implements EngineChoice.Listener {
        @Override
        public void onChosen() {
            engines.checkAddresses();
            gateway.onRedialled();
        }

        @Override
        public void onMessage(DirectBuffer buffer, int offset, int length) {
            instruments.onEngineMessage(length);
            gateway.onEngineMessage(buffer, offset, length, nowNs);
        }
    }
}
