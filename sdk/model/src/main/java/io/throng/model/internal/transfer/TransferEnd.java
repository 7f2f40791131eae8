package io.throng.model.internal.transfer;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.MalformedException;
import io.throng.base.internal.counters.Counters;
import io.throng.base.internal.limits.AwakeClock;
import io.throng.model.Payload;
import io.throng.model.PayloadId;
import io.throng.model.Transfer;
import io.throng.model.Transfers;
import io.throng.model.internal.hosting.GameGuard;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One end of a connection's transfers, the same on the engine and on a client. The two ends coordinate by numbered messages, which
 * survive a gateway's resynchronisation. Chunks travel separately, and after a resynchronisation are sent again from the last
 * reported progress.
 */
public final class TransferEnd implements Transfers {
    final GameGuard guard;
    final Counters counters;
    final Consumer<byte[]> control;
    final Pump pump;
    final Map<PayloadId, Sending> sending = new LinkedHashMap<>();
    final Map<Integer, Receiving> receiving = new LinkedHashMap<>();
    boolean keepsBytes = true;

    /** What the far end has asked for, and this end has yet to offer. */
    final Map<PayloadId, Controls.Want> unanswered = new LinkedHashMap<>();

    private final int defaultChunkBytes;
    private final long maxSendBytes;
    private Runnable onStart = () -> {};
    private @Nullable AwakeClock peerClock;
    int lastTag;
    private boolean isClosed;

    /** {@code control} takes the body of each numbered message for the far end. */
    public TransferEnd(
            GameGuard guard,
            Counters counters,
            Consumer<byte[]> control,
            Pump pump,
            int defaultChunkBytes,
            long maxSendBytes) {
        this.guard = guard;
        this.counters = counters;
        this.control = control;
        this.pump = pump;
        this.defaultChunkBytes = defaultChunkBytes;
        this.maxSendBytes = maxSendBytes;
    }

    /** Saves memory in a program that runs thousands of clients: received bytes are hashed and dropped, so payloads arrive empty. */
    public void discardBytes() {
        keepsBytes = false;
    }

    /** Has {@code next} run as each transfer starts. */
    public void onStart(Runnable next) {
        onStart = next;
    }

    public boolean isBusy() {
        return !sending.isEmpty() || !receiving.isEmpty();
    }

    @Override
    public Transfer send(Payload payload) {
        guard.checkThread();
        Sending transfer = sending.get(payload.id());
        if (transfer != null) {
            return transfer;
        }
        checkRoom(sending.size());
        if (payload.id().size() > maxSendBytes) {
            throw new IllegalArgumentException("payload " + payload.id() + " is larger than a gateway's cache of "
                    + maxSendBytes + " bytes; raise --gateway-cache-mb");
        }
        transfer = new Sending(this, payload);
        sending.put(payload.id(), transfer);
        onStart.run();
        Controls.Want want = unanswered.remove(payload.id());
        if (want != null) {
            transfer.onWant(want);
        }
        return transfer;
    }

    @Override
    public Transfer receive(PayloadId id) {
        return receive(id, defaultChunkBytes);
    }

    @Override
    public Transfer receive(PayloadId id, int chunkBytes) {
        if (chunkBytes < MIN_CHUNK_BYTES || chunkBytes > MAX_CHUNK_BYTES) {
            throw new IllegalArgumentException(
                    "a chunk of " + chunkBytes + " bytes is not from " + MIN_CHUNK_BYTES + " to " + MAX_CHUNK_BYTES);
        }
        return receive(id, chunkBytes, null);
    }

    @Override
    public Transfer resume(Transfer failed) {
        if (!(failed instanceof Receiving broken) || failed.isActive()) {
            throw new IllegalArgumentException(
                    failed + " cannot be resumed: only a receiver resumes, once it has failed");
        }
        return receive(broken.id(), broken.chunkBytes, broken);
    }

    /** A numbered message from the far end, after its number. */
    public void onControl(BitReader in) {
        int kind = in.readInt(8);
        int tag = in.readVarint();
        if (tag == 0) {
            throw new MalformedException("a transfer has no tag");
        }
        Sending sent = sending.values().stream()
                .filter(each -> each.tag == tag)
                .findFirst()
                .orElse(null);
        switch (kind) {
            case Controls.WANT -> onWant(Controls.Want.read(tag, in), sent);
            case Controls.PROGRESS -> {
                if (sent != null) {
                    sent.bytesDone =
                            Math.max(sent.bytesDone, in.readVarint(sent.id().size() + 1, "a transfer's progress"));
                }
            }
            case Controls.RECEIVER_END -> {
                Transfer.Failure failure = Controls.readEnd(in);
                unanswered.values().removeIf(want -> want.tag() == tag);
                if (sent != null && failure == null) {
                    sent.succeed(sent.payload);
                } else if (sent != null && failure != null) {
                    sent.fail(failure, false);
                }
            }
            case Controls.SENDER_END -> {
                Receiving received = receiving.get(tag);
                if (received != null) {
                    received.fail(Objects.requireNonNullElse(Controls.readEnd(in), Transfer.Failure.CANCELLED), false);
                }
            }
            default -> throw new MalformedException("there is no transfer message of kind " + kind);
        }
    }

    /** Reads a chunk message, after its kind. A chunk of a transfer that has ended is dropped. */
    public void onChunk(BitReader in) {
        Receiving transfer = receiving.get(in.readVarint());
        int offset = in.readVarint();
        if (transfer != null) {
            in.drainTo((chunk, at, length) -> transfer.onChunk(offset, chunk, at, length));
        }
    }

    /**
     * Reports progress and checks the time-outs. Call it about once a tick while it {@link #isBusy}.
     *
     * @param heardNs when the far end was last heard from. Silence does not count toward a transfer's time-out, since the
     *     connection has its own time-outs.
     */
    public void advance(long heardNs) {
        peerClock = peerClock == null ? new AwakeClock(heardNs) : peerClock;
        long nowNs = peerClock.advanceTo(heardNs);
        for (ActiveTransfer transfer : all()) {
            if (transfer.isActive()) {
                transfer.advance(nowNs);
            }
        }
    }

    /** The gateway may have lost chunks in both directions. Only one end need call this. */
    public void onBreak() {
        sending.values().forEach(Sending::restart);
        receiving.values().forEach(Receiving::ask);
    }

    public void close() {
        isClosed = true;
        all().forEach(transfer -> transfer.fail(Transfer.Failure.DISCONNECTED, false));
    }

    private Transfer receive(PayloadId id, int chunkBytes, @Nullable Receiving broken) {
        guard.checkThread();
        for (Receiving transfer : receiving.values()) {
            if (transfer.id().equals(id)) {
                return transfer;
            }
        }
        checkRoom(receiving.size());
        var transfer = new Receiving(this, id, ++lastTag, chunkBytes);
        if (broken != null) {
            transfer.takeOver(broken);
        }
        receiving.put(transfer.tag, transfer);
        onStart.run();
        transfer.ask();
        return transfer;
    }

    private void onWant(Controls.Want want, @Nullable Sending withThatTag) {
        Sending offered = sending.get(want.id());
        if (withThatTag != null && !withThatTag.equals(offered)) {
            throw new MalformedException("two transfers have one tag");
        } else if (offered != null) {
            offered.onWant(want);
        } else if (unanswered.size() < MAX_AT_ONCE || unanswered.containsKey(want.id())) {
            unanswered.values().removeIf(other -> other.tag() == want.tag());
            unanswered.put(want.id(), want);
        } else {
            throw new MalformedException("more than " + MAX_AT_ONCE + " payloads are wanted at once");
        }
    }

    private List<ActiveTransfer> all() {
        List<ActiveTransfer> all = new ArrayList<>(sending.values());
        all.addAll(receiving.values());
        return all;
    }

    private void checkRoom(int underWay) {
        if (isClosed || underWay == MAX_AT_ONCE) {
            throw new IllegalStateException(
                    isClosed
                            ? "the connection has ended"
                            : MAX_AT_ONCE + " transfers are already under way; wait for one to end");
        }
    }
}
