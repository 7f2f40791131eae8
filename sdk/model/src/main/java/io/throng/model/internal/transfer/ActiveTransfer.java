package io.throng.model.internal.transfer;

import io.throng.model.Payload;
import io.throng.model.PayloadId;
import io.throng.model.Transfer;
import io.throng.model.internal.counters.GameCounter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** What sending and receiving have in common: progress, callbacks and the time-out. */
abstract class ActiveTransfer implements Transfer {
    private static final long STALL_NS = 30_000_000_000L;

    final TransferEnd end;

    /** The number that the receiver chose for this transfer. On a sender it is 0 until the receiver asks for the payload. */
    int tag;

    int bytesDone;

    private final PayloadId id;
    private final List<IntConsumer> onProgress = new ArrayList<>();
    private final List<Consumer<Payload>> onDone = new ArrayList<>();
    private final List<Consumer<Failure>> onFailed = new ArrayList<>();
    private boolean isActive = true;
    private boolean hasClock;
    private int bytesReported;
    private long progressNs;

    ActiveTransfer(TransferEnd end, PayloadId id) {
        this.end = end;
        this.id = id;
    }

    /**
     * Removes the transfer from this end. {@code failure} is null for success. {@code tellsPeer} is false if the far end knows or
     * has gone.
     */
    abstract void release(@Nullable Failure failure, boolean tellsPeer);

    @Override
    public final PayloadId id() {
        return id;
    }

    @Override
    public final int bytesDone() {
        return bytesDone;
    }

    @Override
    public final boolean isActive() {
        return isActive;
    }

    @Override
    public final Transfer onProgress(IntConsumer callback) {
        return add(onProgress, callback);
    }

    @Override
    public final Transfer onDone(Consumer<Payload> callback) {
        return add(onDone, callback);
    }

    @Override
    public final Transfer onFailed(Consumer<Failure> callback) {
        return add(onFailed, callback);
    }

    @Override
    public final void cancel() {
        end.guard.checkThread();
        fail(Failure.CANCELLED, true);
    }

    @Override
    public final String toString() {
        return "the transfer of " + id;
    }

    final boolean hasDoneCallback() {
        return !onDone.isEmpty();
    }

    void advance(long nowNs) {
        if (!hasClock || bytesDone != bytesReported) {
            hasClock = true;
            progressNs = nowNs;
            reportProgress();
        } else if (nowNs - progressNs > STALL_NS) {
            fail(Failure.TIMED_OUT, true);
        }
    }

    final void succeed(Payload payload) {
        isActive = false;
        bytesDone = id.size();
        release(null, true);
        reportProgress();
        onDone.forEach(callback -> end.guard.run(this, () -> callback.accept(payload)));
    }

    final void fail(Failure failure, boolean tellsPeer) {
        if (isActive) {
            isActive = false;
            end.counters.add(GameCounter.TRANSFERS_FAILED);
            release(failure, tellsPeer);
            onFailed.forEach(callback -> end.guard.run(this, () -> callback.accept(failure)));
        }
    }

    private void reportProgress() {
        if (bytesDone != bytesReported) {
            bytesReported = bytesDone;
            List.copyOf(onProgress).forEach(callback -> end.guard.run(this, () -> callback.accept(bytesDone)));
        }
    }

    private <C> Transfer add(List<C> callbacks, C callback) {
        end.guard.checkThread();
        if (!isActive) {
            throw new IllegalStateException(this + " is over; add callbacks as it starts");
        }
        callbacks.add(callback);
        return this;
    }
}
