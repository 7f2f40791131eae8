package io.throng.client.internal.link;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.base.internal.memory.Hot;
import io.throng.model.internal.messages.Messages;
import io.throng.model.internal.types.ActorValues;
import java.util.BitSet;
import java.util.function.IntPredicate;

/**
 * An actor that this client writes. Every write carries all the properties that are not yet acknowledged, so a later
 * one supersedes an earlier, and the last value lands whichever are lost.
 */
public final class AuthoredActor {
    final int key;
    long sentNs;

    private final long id;

    @Hot
    private final ActorValues values;
    /** By property, the number of the first write to carry its present value. */
    @Hot
    private final int[] firstCarriedBy;

    @Hot
    private final IntPredicate isUnacknowledged = this::isUnacknowledged;

    private int lastNumber;
    private int acknowledged;
    private int newestNeeded;
    private int corrections;

    /** {@code key} identifies the actor in delivery receipts. A client never reuses a key. */
    AuthoredActor(int key, long id, ActorValues values) {
        this.key = key;
        this.id = id;
        this.values = values;
        firstCarriedBy = new int[values.type.properties().size()];
    }

    /** The client's own values. Echoes from the server never touch them. */
    public ActorValues values() {
        return values;
    }

    public void markWritten(int property) {
        newestNeeded = lastNumber + 1;
        firstCarriedBy[property] = newestNeeded;
    }

    boolean hasUnsent() {
        return newestNeeded > lastNumber;
    }

    boolean hasUnacknowledged() {
        return newestNeeded > acknowledged;
    }

    /** Writes the next message, and returns its receipt. */
    long write(BitWriter out) {
        Messages.writeWrite(out, id, ++lastNumber, corrections, values, isUnacknowledged);
        return (long) key << 32 | lastNumber;
    }

    void onDelivered(int number) {
        acknowledged = Math.max(acknowledged, number);
    }

    /** The engine has ignored every write that was sent before this correction arrived, so every value is sent again. */
    void onCorrection(BitReader in) {
        corrections = in.readVarint();
        values.read(in, new BitSet());
        markAllWritten();
    }

    void markAllWritten() {
        for (int property = 0; property < firstCarriedBy.length; property++) {
            if (values.type.properties().get(property).clientAuthority()) {
                markWritten(property);
            }
        }
    }

    private boolean isUnacknowledged(int property) {
        return firstCarriedBy[property] > acknowledged;
    }
}
