package io.throng.client.internal.link;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.base.internal.memory.Hot;
import io.throng.model.internal.messages.Messages;
import io.throng.model.internal.messages.MoveTime;
import io.throng.model.internal.patches.TypeMigration;
import io.throng.model.internal.types.ActorValues;
import io.throng.model.internal.values.Poses;
import java.util.BitSet;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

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
    private ActorValues values;
    /** By property, the number of the first write to carry its present value. */
    @Hot
    private int[] firstCarriedBy;

    @Hot
    private final IntPredicate isUnacknowledged = this::isUnacknowledged;

    // The indices of the movement's three properties, each -1 if the type lacks it.
    private int movement;
    private int parent;
    private int teleports;

    /** The properties that a change of types has left without a value of this client's. They are not sent until the game writes them. */
    private @Nullable BitSet unknown;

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
        layOut(values);
    }

    /** Moves the values into {@code next}, which has the server's new type, and sends them all again. */
    public void retype(TypeMigration migration, ActorValues next) {
        BitSet lacking = migration.copyWhatFits(values, next);
        lacking.flip(0, next.type.properties().size());
        if (unknown != null) {
            unknown.stream()
                    .map(property -> next.type.property(
                            values.type.properties().get(property).name()))
                    .filter(property -> property >= 0)
                    .forEach(lacking::set);
        }
        unknown = lacking;
        layOut(next);
        markAllWritten();
    }

    private void layOut(ActorValues next) {
        values = next;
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
        if (unknown != null) {
            unknown.clear(property);
        }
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
            if (values.type.properties().get(written).clientAuthority()
                    && (unknown == null || !unknown.get(property))) {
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
