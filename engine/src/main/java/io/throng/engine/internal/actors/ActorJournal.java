package io.throng.engine.internal.actors;

import io.throng.base.internal.bits.BitWriter;
import io.throng.engine.internal.journal.Journal;
import io.throng.engine.internal.journal.Section;
import io.throng.model.Connection;
import io.throng.model.Group;
import io.throng.model.MorpheusActor;
import io.throng.model.internal.hosting.Timers;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.types.ActorValues;
import io.throng.model.internal.types.Storage;
import io.throng.model.internal.values.ActorId;
import io.throng.model.internal.values.Poses;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes the actors' changes to the journal at the end of each tick. {@link ActorRestorer} reads them. */
public final class ActorJournal {
    // What has changed of an actor: its row, its blobs and arrays, the rest of its record, and whether it has given up
    // its slot.
    static final int ROW = 1;
    static final int VALUES = 2;
    static final int RECORD = 4;
    static final int FREED = 8;
    static final int ALL = ROW | VALUES | RECORD;

    /**
     * A row is the last write's number, the count of corrections, the last drive input's number, the shared fields, the server-only
     * fields, and the unrounded position.
     */
    static final int FIRST_FIELD = 3;

    private static final int EXACT_INTS = 6;

    /** An actor's values are written whole again once the patches to them take this much more than the whole did. */
    private static final int SPARE_PATCH_BYTES = 1024;

    /** What the follower has of an actor's blobs and arrays. */
    static final class KnownValues {
        @Nullable
        ActorValues shared;

        @Nullable
        ActorValues serverOnly;

        int patchBytesLeft;
    }

    private final Journal journal;
    private final List<ServerActor> touched = new ArrayList<>();
    private final int[] row = new int[FIRST_FIELD + 2 * ActorType.MAX_FIELDS + EXACT_INTS];

    ActorJournal(Journal journal) {
        this.journal = journal;
    }

    /** @param values the actor's shared or server-only values, among which the property has this index */
    public void onWritten(ServerActor actor, ActorValues values, int property) {
        if (journal.isOpen()) {
            touch(actor, values.type.storage(property) == Storage.FIELDS ? ROW : VALUES);
        }
    }

    /** The actor's movement, or its count of its client's writes, corrections or inputs, has changed. */
    public void onRowChanged(ServerActor actor) {
        touch(actor, ROW);
    }

    /** Something of the actor's other than a value has changed. */
    public void onRecordChanged(ServerActor actor) {
        touch(actor, RECORD);
    }

    void onFreed(ServerActor actor) {
        touch(actor, FREED);
    }

    void touch(ServerActor actor, int what) {
        if (journal.isOpen()) {
            if (actor.unjournaled == 0) {
                touched.add(actor);
            }
            actor.unjournaled |= what;
        }
    }

    /** Call it whenever the journal has opened or closed. If it is open, every actor is then written by the next {@link #write}. */
    public void restart(ActorTable actors) {
        touched.forEach(actor -> actor.unjournaled = 0);
        touched.clear();
        actors.withSlots().forEach(actor -> {
            actor.journaledRow = null;
            actor.journaledValues = null;
            touch(actor, ALL);
        });
        actors.lastIdsOfFreeSlots().forEach(this::writeFreed);
    }

    /** @param groups writes a group so that another engine can find it */
    public void write(BiConsumer<BitWriter, Group> groups) {
        for (int i = 0; i < touched.size(); i++) {
            ServerActor actor = touched.get(i);
            int what = actor.unjournaled;
            actor.unjournaled = 0;
            if ((what & FREED) != 0) {
                writeFreed(actor.id());
                journal.remove(Section.VALUES, actor.slot());
                journal.resetRow(actor.slot(), 0);
                continue;
            }
            // A change of driver is in the record, and also resets the number of the last input.
            if ((what & ROW) != 0 || actor.actorClass.isDriven()) {
                writeRow(actor);
            }
            if ((what & VALUES) != 0) {
                writeValues(actor);
            }
            if ((what & RECORD) != 0) {
                journal.put(Section.ACTOR, actor.slot(), out -> writeRecord(actor, groups, out));
            }
        }
        touched.clear();
    }

    private void writeFreed(long lastId) {
        journal.put(Section.ACTOR, ActorId.slot(lastId), out -> {
            out.writeLong(lastId);
            out.writeBit(false);
        });
    }

    private void writeRow(ServerActor actor) {
        int[] serverFields = actor.serverValues.fields;
        row[0] = actor.lastWrite;
        row[1] = actor.corrections;
        row[2] = actor.actorClass.isDriven() ? actor.handle.drive().passedInput() : 0;
        System.arraycopy(actor.fields, 0, row, FIRST_FIELD, actor.fields.length);
        int length = FIRST_FIELD + actor.fields.length;
        System.arraycopy(serverFields, 0, row, length, serverFields.length);
        length += serverFields.length;
        for (int axis = 0; axis < Poses.YAW && actor.values.type.movementFields() > 0; axis++) {
            long bits = Double.doubleToRawLongBits(actor.handle.exactPosition(axis));
            row[length++] = (int) bits;
            row[length++] = (int) (bits >>> Integer.SIZE);
        }
        int[] known = actor.journaledRow;
        if (known == null) {
            known = new int[length];
            actor.journaledRow = known;
            journal.resetRow(actor.slot(), length);
        }
        journal.row(actor.slot(), row, known);
    }

    private void writeValues(ServerActor actor) {
        if (!hasBlobsOrArrays(actor.values) && !hasBlobsOrArrays(actor.serverValues)) {
            return;
        }
        KnownValues before = actor.journaledValues;
        KnownValues known = (before == null || before.patchBytesLeft < 0) ? new KnownValues() : before;
        Consumer<BitWriter> patch = out -> {
            writePatch(actor.values, known.shared, out);
            writePatch(actor.serverValues, known.serverOnly, out);
        };
        if (known.shared == null) {
            known.patchBytesLeft = journal.put(Section.VALUES, actor.slot(), patch) + SPARE_PATCH_BYTES;
        } else {
            known.patchBytesLeft -= journal.append(Section.VALUES, actor.slot(), patch);
        }
        known.shared = actor.values.copy();
        known.serverOnly = actor.serverValues.copy();
        actor.journaledValues = known;
    }

    private static boolean hasBlobsOrArrays(ActorValues values) {
        return values.blobs.length + values.arrays.length > 0;
    }

    private static void writePatch(ActorValues now, @Nullable ActorValues known, BitWriter out) {
        now.writePatch(
                out,
                property ->
                        now.type.storage(property) != Storage.FIELDS && (known == null || now.differs(property, known)),
                known);
    }

    private static void writeRecord(ServerActor actor, BiConsumer<BitWriter, Group> groups, BitWriter out) {
        out.writeLong(actor.id());
        out.writeBit(true);
        out.writeLong(actor.spawnOrder);
        out.writeVarint(actor.actorClass.id());
        out.writeBit(actor.isAlive());
        out.writeVarint(actor.authority == null ? 0 : actor.authority.id());
        out.writeLong(actor.beginOrder);
        out.writeBit(actor.isHidden);
        out.writeVarint(actor.destroyTick);
        out.writeLong(actor.owner().map(MorpheusActor::id).orElse(0L));
        out.writeVarint(actor.owningConnection().map(Connection::id).orElse(0));
        out.writeVarint(actor.ownership.sinceTick());
        ActorType type = actor.values.type;
        for (int property = 0; property < type.properties().size(); property++) {
            writeGroup(actor.handle.groupOfProperty(property), groups, out);
        }
        for (int rpc = 0; rpc < type.rpcs().size(); rpc++) {
            writeGroup(actor.handle.groupOfRpc(rpc), groups, out);
        }
        for (int index = 0; index < actor.actorClass.timers().size(); index++) {
            Timers.Setting timer = actor.handle.timer(index);
            out.writeBit(timer != null);
            if (timer != null) {
                out.writeLong(timer.dueNs());
                out.writeLong(timer.periodNs());
                out.writeLong(timer.order());
            }
        }
        if (actor.actorClass.isDriven()) {
            out.writeBlob(actor.handle.drive().input());
        }
    }

    private static void writeGroup(@Nullable Group group, BiConsumer<BitWriter, Group> groups, BitWriter out) {
        out.writeBit(group != null);
        if (group != null) {
            groups.accept(out, group);
        }
    }
}
