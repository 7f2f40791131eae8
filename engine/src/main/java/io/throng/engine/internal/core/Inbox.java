package io.throng.engine.internal.core;

import com.lmax.disruptor.BusySpinWaitStrategy;
import com.lmax.disruptor.InsufficientCapacityException;
import com.lmax.disruptor.RingBuffer;
import io.throng.engine.internal.world.GameWorld;
import io.throng.link.internal.batch.Outlet;
import io.throng.model.internal.hosting.GameGuard;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import org.agrona.DirectBuffer;
import org.agrona.ExpandableArrayBuffer;

/**
 * The producers' side of the ring. No method blocks. One thread offers ticks and gateways' input, and any thread may
 * offer a task. Ticks and tasks each have a bound, and input leaves room for both, so a tick always fits.
 */
public final class Inbox {
    private static final int RING_SLOTS = 512;
    private static final int MAX_QUEUED_TICKS = 4;
    private static final int MAX_QUEUED_TASKS = 64;
    private static final int MAX_USUAL_BYTES = 16 * 1024;

    // The wait strategy is never used, since the consumer polls.
    final RingBuffer<Event> ring = RingBuffer.createMultiProducer(Event::new, RING_SLOTS, new BusySpinWaitStrategy());
    final AtomicInteger queuedTicks = new AtomicInteger();
    final AtomicInteger queuedTasks = new AtomicInteger();

    private final long tickNs;
    private long nextTickNs;
    private long skippedTicks;

    /** The room that every slot is given for a message. */
    private int usualBytes;

    Inbox(long tickNs, long nowNs) {
        this.tickNs = tickNs;
        nextTickNs = nowNs + tickNs;
    }

    /** Queues the ticks that are due. An engine that is late catches up by a few, and skips the rest. */
    public void offerTicks(long nowNs) {
        for (; nowNs - nextTickNs >= 0; nextTickNs += tickNs) {
            if (queuedTicks.get() == MAX_QUEUED_TICKS) {
                skippedTicks++;
                continue;
            }
            queuedTicks.incrementAndGet();
            long sequence = claim(Event.Kind.TICK, nowNs, skippedTicks);
            ring.get(sequence).dueNs = nextTickNs;
            skippedTicks = 0;
            ring.publish(sequence);
        }
    }

    /** Whether a tick waits in the ring. */
    public boolean hasTick() {
        return queuedTicks.get() > 0;
    }

    public long untilTickNs(long nowNs) {
        return nextTickNs - nowNs;
    }

    /** How many new gateways and messages may be offered now. The caller should leave the rest unread. */
    public int room() {
        return (int) Math.max(0, ring.remainingCapacity() - MAX_QUEUED_TICKS - MAX_QUEUED_TASKS);
    }

    public void offerGateway(long gatewayId, Outlet outlet, long nowNs) {
        long sequence = claim(Event.Kind.GATEWAY, nowNs, gatewayId);
        ring.get(sequence).outlet = outlet;
        ring.publish(sequence);
    }

    public void offerMessage(DirectBuffer buffer, int offset, int length, long nowNs) {
        long sequence = claim(Event.Kind.MESSAGE, nowNs, length);
        ExpandableArrayBuffer message = ring.get(sequence).message;
        // Otherwise each slot would grow only when a long message happened to fall in it, which goes on for minutes.
        usualBytes = Math.max(usualBytes, Math.min(length, MAX_USUAL_BYTES));
        message.checkLimit(usualBytes);
        message.putBytes(0, buffer, offset, length);
        ring.publish(sequence);
    }

    /** Queues code to run on the world's thread, or returns false if too much already waits. Any thread. */
    public boolean offerTask(Consumer<GameWorld> task) {
        if (queuedTasks.incrementAndGet() > MAX_QUEUED_TASKS) {
            queuedTasks.decrementAndGet();
            return false;
        }
        long sequence = claim(Event.Kind.TASK, 0, 0);
        ring.get(sequence).task = task;
        ring.publish(sequence);
        return true;
    }

    /** Runs code on the world's thread, and completes with what it returns or throws. Any thread. */
    public <T> CompletableFuture<T> ask(Function<GameWorld, T> question) {
        var answer = new CompletableFuture<T>();
        if (!offerTask(world -> {
            try {
                answer.complete(question.apply(world));
            } catch (Throwable e) {
                answer.completeExceptionally(e);
                GameGuard.rethrowIfFatal(e);
            }
        })) {
            answer.completeExceptionally(new RejectedExecutionException("the engine has too many tasks waiting"));
        }
        return answer;
    }

    private long claim(Event.Kind kind, long nowNs, long number) {
        try {
            long sequence = ring.tryNext();
            Event event = ring.get(sequence);
            event.kind = kind;
            event.timeNs = nowNs;
            event.number = number;
            return sequence;
        } catch (InsufficientCapacityException e) {
            throw new IllegalStateException("the ring had no room for a " + kind, e);
        }
    }
}
