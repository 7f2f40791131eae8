package io.throng.engine.internal.service;

import io.throng.engine.internal.core.Engine;
import io.throng.engine.internal.core.EngineSettings;
import io.throng.engine.internal.core.Inbox;
import io.throng.engine.internal.world.GameWorld;
import io.throng.link.internal.aeron.EngineListener;
import io.throng.link.internal.aeron.LinkSettings;
import io.throng.link.internal.batch.Outlet;
import io.throng.link.internal.loop.Loop;
import io.throng.model.GameMode;
import io.throng.model.internal.counters.Counter;
import io.throng.model.internal.hosting.Offloads;
import java.security.SecureRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.LongConsumer;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.NoOpIdleStrategy;
import org.agrona.concurrent.SleepingIdleStrategy;
import org.jspecify.annotations.Nullable;

/** A running engine: one thread puts ticks and input in the ring, and another runs the world. */
public final class EngineService implements AutoCloseable {
    private static final long GOODBYE_NS = 50_000_000;

    /** Input has no effect outside the engine before the next tick, so gathering it delays nothing, and saves wakings. */
    private static final long GATHER_NS = 4_000_000;

    private final ExecutorService workers = Executors.newCachedThreadPool(Offloads::newThread);
    private final Engine engine;
    private final Runnable finishCheckpoints;
    private final EngineListener listener;
    private final LongConsumer tickWork;
    private final EngineInstruments instruments;
    private final CompletableFuture<Throwable> failure = new CompletableFuture<>();
    private final Loop inputLoop;
    private final Loop worldLoop;
    private final boolean spins;
    private long inputNowNs;
    private long workNs;

    /**
     * Starts it.
     *
     * @param tickWork told on the world's thread how many nanoseconds each tick took, the input before it included
     */
    public EngineService(GameMode game, EngineSettings settings, LinkSettings link, LongConsumer tickWork) {
        this.tickWork = tickWork;
        engine = new Engine(
                game,
                LevelFiles.read(game, settings.levelFile()),
                settings,
                new SecureRandom().nextLong() | 1,
                workers,
                System.nanoTime());
        finishCheckpoints = CheckpointWriter.attach(engine, settings.checkpoint());
        Inbox inbox = engine.inbox();
        listener = new EngineListener(link, new EngineListener.Handler() {
            @Override
            public void onGateway(long gatewayId, Outlet outlet) {
                inbox.offerGateway(gatewayId, outlet, inputNowNs);
            }

            @Override
            public void onMessage(DirectBuffer buffer, int offset, int length) {
                inbox.offerMessage(buffer, offset, length, inputNowNs);
            }

            @Override
            public void onRefused() {
                inbox.offerTask(world -> world.counters().add(Counter.LINKS_REFUSED));
            }
        });
        // The first collection would otherwise move the whole level out of the young generation in the middle of a
        // tick.
        var unused = ask(world -> {
            System.gc();
            return true;
        });
        instruments = new EngineInstruments(engine, System.nanoTime());
        spins = link.spin();
        // It is woken after each gathering.
        worldLoop = new Loop(
                "world",
                spins ? link.newIdleStrategy() : new SleepingIdleStrategy(4 * GATHER_NS),
                this::runWorld,
                engine::stop,
                failure);
        inputLoop = new Loop("input", NoOpIdleStrategy.INSTANCE, this::feedRing, () -> {}, failure);
    }

    /** Runs code on the world's thread, between events. Its time is not counted as the tick's. */
    public <T> CompletableFuture<T> ask(Function<GameWorld, T> question) {
        return engine.inbox().ask(world -> {
            long startNs = System.nanoTime();
            T answer = question.apply(world);
            workNs -= System.nanoTime() - startNs;
            return answer;
        });
    }

    /** Null until the first tick. It never waits. */
    public @Nullable EngineReading reading() {
        return instruments.latest();
    }

    /** Completes if the engine stops by itself. */
    public CompletableFuture<Throwable> failure() {
        return failure;
    }

    @Override
    public void close() {
        inputLoop.close();
        worldLoop.close();
        finishCheckpoints.run();
        workers.shutdownNow();
        // Over UDP the driver has yet to send the goodbye.
        LockSupport.parkNanos(GOODBYE_NS);
        listener.close();
    }

    private boolean feedRing() {
        inputNowNs = System.nanoTime();
        Inbox inbox = engine.inbox();
        // Input first, so that what arrived before a tick was due is in that tick.
        listener.poll(inbox.room());
        inbox.offerTicks(inputNowNs);
        if (!spins) {
            worldLoop.wake();
            LockSupport.parkNanos(Math.min(GATHER_NS, inbox.untilTickNs(System.nanoTime())));
        }
        return false;
    }

    private boolean runWorld() {
        long startNs = System.nanoTime();
        boolean ticked = engine.poll();
        workNs += System.nanoTime() - startNs;
        if (ticked) {
            tickWork.accept(workNs);
            instruments.onTick(workNs, System.nanoTime());
            workNs = 0;
        }
        return ticked;
    }
}
