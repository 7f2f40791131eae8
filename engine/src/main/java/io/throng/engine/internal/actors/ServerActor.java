package io.throng.engine.internal.actors;

import static java.util.Objects.requireNonNull;

import io.throng.model.Connection;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.internal.hosting.ActorClass;
import io.throng.model.internal.hosting.ActorHandle;
import io.throng.model.internal.messages.Roles;
import io.throng.model.internal.types.ActorValues;
import io.throng.model.internal.values.ActorId;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The engine's record of one actor. The other parts keep a few numbers of their own in it, because a table beside it would cost them
 * another cache miss for each write.
 */
public abstract class ServerActor {
    enum Stage {
        SETTING_UP,
        PLAYING,
        ENDING,
        DESTROYED
    }

    public final MorpheusActor actor;
    public final ActorHandle handle;
    public final ActorClass actorClass;
    public final ActorValues values;

    /** The array inside {@link #values}, which saves a cache miss. */
    public final int[] fields;

    public final @Nullable Connection authority;
    public final boolean isPrivate;

    /** For publishing: its place in the table of published values, or -1 while gateways do not hold it. */
    public int row = -1;

    /** For publishing: the tick that told gateways of its spawn, or 0 until one has. */
    public int spawnTick;

    /** For publishing: the tick that told gateways of its destruction. */
    public int destroyTick;

    /** For checking writes: the number of the last that its client made. */
    public int lastWrite;

    /** For checking writes: how often the server has overruled its client. */
    public int corrections;

    final Ownership ownership;
    Stage stage = Stage.SETTING_UP;
    Set<ServerActor> riders = Set.of();

    // Its place in Nearby's cells.
    boolean isUnfiled;
    long cell;
    int indexInCell = -1;

    private final long id;
    private int holds;

    protected ServerActor(long id, ActorClass actorClass, MorpheusActor actor, @Nullable Connection authority) {
        this.id = id;
        this.actorClass = actorClass;
        this.actor = actor;
        this.authority = authority;
        handle = ActorHandle.of(actor);
        ownership = new Ownership(this, authority);
        values = new ActorValues(actorClass.type());
        fields = values.fields;
        isPrivate = actorClass.type().isPrivate();
    }

    public final long id() {
        return id;
    }

    public final int slot() {
        return ActorId.slot(id);
    }

    public final boolean isAlive() {
        return stage != Stage.DESTROYED;
    }

    /** Whether it has yet to begin play. */
    public final boolean isSettingUp() {
        return stage == Stage.SETTING_UP;
    }

    public final Optional<MorpheusActor> owner() {
        return ownership.owner();
    }

    public final Optional<Connection> owningConnection() {
        return Optional.ofNullable(ownership.connection());
    }

    /** See {@link Ownership#isHeldSince}. */
    public final boolean isOwnedSince(Connection client, int tick) {
        return ownership.isHeldSince(client, tick);
    }

    /** The client that drives it and gets its Client RPCs. */
    public final @Nullable Connection client() {
        return authority != null ? authority : ownership.connection();
    }

    /** Its authoritative client and then its owning connection, each if it has one. */
    public final List<Connection> clients() {
        Connection owner = ownership.connection();
        if (authority == null) {
            return owner == null ? List.of() : List.of(owner);
        }
        return owner == null || owner.equals(authority) ? List.of(authority) : List.of(authority, owner);
    }

    /** See {@link Roles}. */
    public final int roles(Connection client) {
        return Roles.of(client.equals(authority), client.equals(ownership.connection()));
    }

    /** Has it keep its slot even once it is destroyed, because a call on it may have to be sent again. */
    public final void hold() {
        holds++;
    }

    /** Undoes one {@link #hold}. */
    public final void release() {
        holds--;
    }

    public final boolean isHeld() {
        return holds > 0;
    }

    final Movement movement() {
        return requireNonNull(handle.movement());
    }
}
