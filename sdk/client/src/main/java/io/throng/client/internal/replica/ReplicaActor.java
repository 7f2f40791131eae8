package io.throng.client.internal.replica;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.memory.Prefetch;
import io.throng.model.Level;
import io.throng.model.internal.hosting.ActorHandle;
import io.throng.model.internal.patches.TypeMigration;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.types.ActorValues;
import io.throng.model.internal.values.ActorId;
import io.throng.protocol.internal.state.ActorCodec;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** One actor as a client holds it. */
public final class ReplicaActor {
    /** The game's object for this actor, if it has one with movement. Riders are placed on the pose that the game reads. */
    public @Nullable ActorHandle handle;

    /** Null if its type cannot ride. */
    @Nullable
    Ride ride;

    private final long id;
    private int typeId;
    private ActorValues values;
    private int[] fields;

    private @Nullable Runnable watcher;
    private @Nullable Follower follower;
    private boolean isOwned;

    @Nullable
    Channel foreground;

    @Nullable
    Channel midground;
    // The ticks of the values shown: of the background's fields, and of the fields that the midground adds.
    private int backgroundTick;
    private int midgroundTick;

    /** Hears of each position that the actor is given. */
    public interface Follower {
        /** The actor has its values for this tick. A tick may repeat, when a finer level gives it again. */
        void onSample(int tick);

        /** The actor's level may have changed. */
        void onLevel();
    }

    ReplicaActor(long id, int typeId, ActorType type) {
        this.id = id;
        this.typeId = typeId;
        values = new ActorValues(type);
        fields = values.fields;
    }

    public long id() {
        return id;
    }

    public int typeId() {
        return typeId;
    }

    /** What the game sees. */
    public ActorValues values() {
        return values;
    }

    /**
     * A copy of the actor's values as the foreground last gave them. {@link #values} may be coarser, if a page overtook
     * the opening of the actor's channel.
     */
    public ActorValues foregroundValues() {
        ActorValues copy = values.copy();
        for (int field = 0; foreground != null && field < foreground.codec.fields(); field++) {
            copy.fields[field] = foreground.codec.restore(field, foreground.row[field]);
        }
        return copy;
    }

    public Level level() {
        return foreground != null || ActorId.isPrivate(id)
                ? Level.FOREGROUND
                : midground != null ? Level.MIDGROUND : Level.BACKGROUND;
    }

    public boolean isOwned() {
        return isOwned;
    }

    public void setOwned(boolean owned) {
        isOwned = owned;
        values.clearHidden(owned);
        touch();
    }

    /** Runs {@code next} whenever the values or the level may have changed. */
    public void watch(Runnable next) {
        watcher = next;
    }

    public void follow(@Nullable Follower next) {
        follower = next;
    }

    public @Nullable Follower follower() {
        return follower;
    }

    /** Only for an actor whose type can ride. */
    public Ride ride() {
        return requireNonNull(ride);
    }

    /** The tick of the position shown. */
    public int tick() {
        return backgroundTick;
    }

    /** Moves the values to the server's new type, and returns the properties that have kept theirs. */
    BitSet retype(int nextTypeId, TypeMigration migration) {
        ActorValues old = values;
        typeId = nextTypeId;
        values = new ActorValues(migration.to);
        fields = values.fields;
        BitSet copied = migration.copyWhatFits(old, values);
        values.clearHidden(isOwned);
        return copied;
    }

    void onLevel() {
        if (follower != null) {
            follower.onLevel();
        }
    }

    /** A private actor has been brought up to this tick. */
    void onPrivateUpdate(int tick) {
        backgroundTick = tick;
        if (ride != null) {
            ride.afterUpdate();
        }
        if (follower != null) {
            follower.onSample(tick);
        }
    }

    void setBlob(int index, byte[] value) {
        values.blobs[BitReader.below(index, values.blobs.length, "a blob")] = value;
        touch();
    }

    void touch() {
        if (watcher != null) {
            watcher.run();
        }
    }

    /** Shows a row from some level, except for fields that already show something more recent. */
    void show(ActorCodec codec, int tick, int[] row, int at) {
        int backgroundFields = codec.type().fields(Level.BACKGROUND);
        int first = tick >= backgroundTick
                ? 0
                : tick >= midgroundTick ? backgroundFields : codec.type().fields(Level.MIDGROUND);
        Ride updated = first == 0 ? ride : null;
        if (updated != null) {
            updated.beforeUpdate(row[at + codec.type().parentField()]);
        }
        for (int field = first; field < codec.fields(); field++) {
            fields[field] = codec.restore(field, row[at + field]);
        }
        codec.type().applyPreciseAngles(fields);
        if (updated != null) {
            updated.afterUpdate();
        }
        touch();
        if (follower != null && first == 0) {
            follower.onSample(tick);
        }
        backgroundTick = Math.max(backgroundTick, tick);
        if (codec.fields() > backgroundFields) {
            midgroundTick = Math.max(midgroundTick, tick);
        }
    }

    /** See {@link Prefetch}. */
    long prefetch() {
        return (long) backgroundTick + (fields.length == 0 ? 0 : fields[fields.length - 1]);
    }
}
