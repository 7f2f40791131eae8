package io.throng.model.internal.messages;

import io.throng.base.internal.bits.MalformedException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One end of the stream of numbered messages between a client and the engine. The numbers make each message run once and in order,
 * even if the gateway between them loses some. A message stays in the outbox until the far end acknowledges it, and the whole
 * outbox is sent again when the gateway resynchronises or changes.
 */
public final class Mailbox {
    public static final int MAX_MESSAGES = 8192;
    public static final int MAX_BYTES = 1 << 20;

    private static final byte[] NO_BODY = {};

    private final ArrayDeque<byte[]> unsent = new ArrayDeque<>();

    private final ArrayDeque<byte[]> unacknowledged = new ArrayDeque<>();
    private int outboxBytes;
    // Numbers start at 1 and are compared by subtraction, so they may wrap.
    private int lastAdded;
    private int lastAcknowledged;
    private int lastHandled;
    private boolean ackOwed;

    /** Most polls find nothing to send, and this flag saves them a cache miss on the queue. */
    private boolean mayHaveUnsent;

    /** Numbers a message and queues it, or returns false if the outbox is full. */
    public boolean add(int kind, byte[] body) {
        if (lastAdded - lastAcknowledged >= MAX_MESSAGES || outboxBytes + body.length > MAX_BYTES) {
            return false;
        }
        byte[] message = Messages.withSerial(kind, ++lastAdded, body);
        unsent.add(message);
        mayHaveUnsent = true;
        outboxBytes += message.length;
        return true;
    }

    /** The next message to send, if any. */
    public byte @Nullable [] poll() {
        if (!mayHaveUnsent) {
            return null;
        }
        byte[] message = unsent.poll();
        mayHaveUnsent = message != null;
        if (message != null) {
            unacknowledged.add(message);
        }
        return message;
    }

    /** An acknowledgement to send, if one is owed. */
    public byte @Nullable [] pollAck() {
        if (!ackOwed) {
            return null;
        }
        ackOwed = false;
        return Messages.withSerial(Messages.ACK, lastHandled, NO_BODY);
    }

    public void repeatAck() {
        ackOwed = true;
    }

    /** Whether the message with this number is the next one. If so, it counts as handled even if its body is invalid. */
    public boolean accept(int number) {
        if (number != lastHandled + 1) {
            return false;
        }
        lastHandled = number;
        ackOwed = true;
        return true;
    }

    public boolean hasHandled(int number) {
        return lastHandled - number >= 0;
    }

    public void onAck(int number) {
        if (number - lastAdded > 0) {
            throw new MalformedException("message " + number + " was acknowledged but never sent");
        }
        for (; number - lastAcknowledged > 0; lastAcknowledged++) {
            outboxBytes -= (unacknowledged.isEmpty() ? unsent : unacknowledged).remove().length;
        }
    }

    /** Queues every unacknowledged message and our acknowledgement to be sent again, because the gateway may have lost them. */
    public void replay() {
        while (!unacknowledged.isEmpty()) {
            unsent.addFirst(unacknowledged.removeLast());
            mayHaveUnsent = true;
        }
        ackOwed = true;
    }

    /** A new list of the whole messages that are not yet acknowledged, oldest first. */
    public List<byte[]> outbox() {
        List<byte[]> all = new ArrayList<>(unacknowledged);
        all.addAll(unsent);
        return all;
    }

    /**
     * Replaces the contents, and queues them all to be sent.
     *
     * @param outbox whole messages, numbered up to {@code added}
     */
    public void restore(int handled, int added, List<byte[]> outbox) {
        lastHandled = handled;
        lastAdded = added;
        lastAcknowledged = added - outbox.size();
        unacknowledged.clear();
        unsent.clear();
        unsent.addAll(outbox);
        mayHaveUnsent = true;
        outboxBytes = outbox.stream().mapToInt(message -> message.length).sum();
    }

    /** What has been added and not yet acknowledged. */
    public int outboxBytes() {
        return outboxBytes;
    }

    public int outboxMessages() {
        return lastAdded - lastAcknowledged;
    }

    public int lastHandled() {
        return lastHandled;
    }

    public int lastAdded() {
        return lastAdded;
    }

    public boolean isAcknowledged(int number) {
        return lastAcknowledged - number >= 0;
    }

    /** Returns a test that becomes true once the far end has acknowledged every message added so far. */
    public BooleanSupplier deliveryOfAll() {
        int last = lastAdded;
        return () -> isAcknowledged(last);
    }
}
