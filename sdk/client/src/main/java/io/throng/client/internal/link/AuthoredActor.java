package io.throng.client.internal.link;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.base.internal.memory.Hot;
import io.throng.model.internal.messages.Messages;
import io.throng.model.internal.messages.MoveTime;
import io.throng.model.internal.types.ActorValues;
import io.throng.model.internal.values.Poses;
import java.util.BitSet;
import java.util.function.IntPredicate;

/**
 * An actor that this client writes. Every write carries all the properties that are not yet acknowledged, so a later
 * one supersedes an earlier, and the last value lands whichever are lost.
 */
public final class AuthoredActor {
    final int key;
    long sentNs;

    /** When the game last moved the actor. */
    long movedNs;

    private final long id;

    @Hot
    private final ActorValues values;
    /** By property, the number of the first write to carry its present value. */
    @Hot
    private final int[] firstCarriedBy;

    @Hot
    private final IntPredicate isUnacknowledged = this::isUnacknowledged;

    // The indices of the movement's three properties, each -1 if the type lacks it.
    private final int movement;
    private final int parent;
    private final int teleports;

    // The parent as of the last move, and the view time at which that last changed.
    private int knownKey;
    private double viewTime;

    private int lastNumber;
    private int acknowledged;
    private int newestNeeded;
    private int corrections;

    /** {@code key} identifies the actor in delivery receipts. A client never reuses a key. */
    AuthoredActor(int key, long id, ActorValues values, long movedNs) {
        this.movedNs = movedNs;
        this.key = key;
        this.id = id;
        this.values = values;
        firstCarriedBy = new int[values.type.properties().size()];
        movement = values.type.movementFields() == 0 ? -1 : values.type.property("movement");
        parent = values.type.parentField() < 0 ? -1 : values.type.property(Poses.PARENT);
        teleports = values.type.teleportsField() < 0 ? -1 : values.type.property(Poses.TELEPORTS);
        knownKey = values.parentKey();
    }

    /** The client's own values. Echoes from the server never touch them. */
    public ActorValues values() {
        return values;
    }

    public void markWritten(int property) {
        newestNeeded = lastNumber + 1;
        firstCarriedBy[property] = newestNeeded;
    }

    /**
     * Marks the movement as written, and its parent if that has changed.
     *
     * @param baseTime the game time at which the client is seeing the base that it steps on or off, if it does so
     */
    public void markMoved(long nowNs, double baseTime) {
        movedNs = nowNs;
        markWritten(movement);
        if (values.parentKey() != knownKey) {
            knownKey = values.parentKey();
            viewTime = baseTime;
            markWritten(parent);
        }
    }

    boolean hasUnsent() {
        return newestNeeded > lastNumber;
    }

    boolean hasUnacknowledged() {
        return newestNeeded > acknowledged;
    }

    /** Writes the next message, and returns its receipt. */
    long write(BitWriter out, int spareMs) {
        Messages.writeWrite(out, id, ++lastNumber, corrections, values, isUnacknowledged);
        if (movement >= 0 && isUnacknowledged(movement)) {
            boolean hasParent = parent >= 0 && isUnacknowledged(parent);
            new MoveTime(MoveTime.stampOf(movedNs), spareMs, hasParent ? viewTime : Double.NaN).write(out);
        }
        return (long) key << 32 | lastNumber;
    }

    void onDelivered(int number) {
        acknowledged = Math.max(acknowledged, number);
    }

    /** The engine has ignored every write that was sent before this correction arrived, so every value is sent again. */
    void onCorrection(BitReader in) {
        corrections = in.readVarint();
        values.read(in, new BitSet());
        knownKey = values.parentKey();
        markAllWritten();
    }

    void markAllWritten() {
        for (int property = 0; property < firstCarriedBy.length; property++) {
            int written = values.type.isPartOfMovement(property) ? movement : property;
            if (values.type.properties().get(written).clientAuthority()) {
                markWritten(property);
            }
        }
    }

    /**
     * A gateway may acknowledge a write that never reaches the engine. So each move says what it is relative to and how many teleports
     * came before it, and does not rely on an earlier write for that. A move without a parent is in the world.
     */
    private boolean isUnacknowledged(int property) {
        boolean goesWithMove = property == teleports || (property == parent && values.parentKey() != 0);
        return firstCarriedBy[goesWithMove ? movement : property] > acknowledged;
    }
}
