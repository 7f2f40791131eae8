package io.throng.engine.internal.world;

import static java.util.Objects.requireNonNull;

import io.throng.link.internal.batch.DownlinkWriter;
import io.throng.model.Condition;
import io.throng.model.Connection;
import io.throng.model.Level;
import io.throng.model.MorpheusActor;
import io.throng.model.Vector3;
import io.throng.model.World;
import io.throng.model.internal.counters.Counter;
import io.throng.model.internal.counters.Counters;
import io.throng.model.internal.hosting.ActorAccess;
import io.throng.model.internal.hosting.ActorClass;
import io.throng.model.internal.hosting.ActorHost;
import io.throng.model.internal.messages.Messages;
import io.throng.model.internal.types.ActorId;
import io.throng.model.internal.types.ActorValues;
import io.throng.model.internal.types.PropertyDescription;
import io.throng.model.internal.types.RpcDescription;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The engine's side of one actor: its values, its authority, and what of it the gateways have been told. */
public final class ServerActor implements ActorHost {
    enum Stage {
        SETTING_UP,
        PLAYING,
        ENDING,
        DESTROYED
    }

    final MorpheusActor actor;
    final ActorClass actorClass;
    final ActorValues values;
    final @Nullable ClientConnection authority;
    final Ownership ownership;
    Stage stage = Stage.SETTING_UP;
    /** Whether it is in this tick's list of spawns or of changes. */
    boolean isListed = true;

    boolean hasChangedBlob;

    /** The tick that told gateways of its destruction. */
    int publishedGoneAt;

    int lastWrite;
    int corrections;

    private final GameWorld world;
    private final long id;
    // Straight to the arrays, since a tick visits every changed actor and each hop is a cache miss.
    private final int[] lanes;
    private final int[] publishedLanes;
    private final byte[][] publishedBlobs;

    /** The number of its last Client RPC to each client that may not have had it. */
    private Map<ClientConnection, Integer> lastCalls = Map.of();

    ServerActor(
            GameWorld world,
            long id,
            ActorClass actorClass,
            MorpheusActor actor,
            @Nullable ClientConnection authority) {
        this.world = world;
        this.id = id;
        this.actorClass = actorClass;
        this.actor = actor;
        this.authority = authority;
        ownership = new Ownership(this, authority, world.changes);
        values = new ActorValues(actorClass.type());
        lanes = values.lanes;
        publishedLanes = lanes.clone();
        publishedBlobs = values.blobs.clone();
    }

    public ActorValues values() {
        return values;
    }

    @Override
    public long id() {
        return id;
    }

    @Override
    public World world() {
        return world;
    }

    @Override
    public Level level() {
        return Level.FOREGROUND;
    }

    @Override
    public boolean isAlive() {
        return stage != Stage.DESTROYED;
    }

    @Override
    public boolean hasAuthority() {
        return authority == null;
    }

    @Override
    public Optional<Connection> authoritativeClient() {
        return Optional.ofNullable(authority);
    }

    @Override
    public Optional<MorpheusActor> owner() {
        return ownership.owner();
    }

    @Override
    public void setOwner(@Nullable ActorHost owner) {
        checkUsable();
        if (owner != null && !(owner instanceof ServerActor live && live.isAlive())) {
            throw new IllegalArgumentException(actor + " can be owned only by a live actor of the server's");
        }
        ownership.setOwner(owner == null ? null : ((ServerActor) owner).ownership);
    }

    @Override
    public Optional<Connection> owningConnection() {
        return Optional.ofNullable(ownership.connection());
    }

    @Override
    public boolean isOwned() {
        return false;
    }

    @Override
    public double metresPerUnit() {
        return world.metresPerUnit;
    }

    @Override
    public Counters counters() {
        return world.counters;
    }

    @Override
    public void beforeWrite(int property, boolean overruling) {
        checkUsable();
        if (actorClass.type().isBlob(property)
                && stage != Stage.SETTING_UP
                && values.type.properties().get(property).condition() == Condition.INITIAL_ONLY) {
            throw new IllegalStateException(
                    actor + "." + values.type.properties().get(property).name() + " can be set only at spawn");
        }
        if (!overruling && isClientWritten(property)) {
            world.counters.add(Counter.WRITES_WITHOUT_AUTHORITY);
            PropertyDescription description = values.type.properties().get(property);
            throw new IllegalStateException(actor + "." + description.name() + " is written by its authoritative client"
                    + (description.isMovement() ? "; the server can teleport it" : ""));
        }
    }

    @Override
    public void afterWrite(int property, boolean overruling) {
        world.changes.changed(this, property);
        if (overruling && isClientWritten(property)) {
            correct(property);
        }
    }

    @Override
    public void call(int rpc, byte[] argument) {
        checkUsable();
        RpcDescription description = values.type.rpcs().get(rpc);
        if (description.kind() == RpcDescription.Kind.SERVER) {
            ActorAccess.get().handler(actor, rpc, argument, null).run();
        } else if (!send(rpc, argument, null)) {
            throw new IllegalStateException(actor + "." + description.name()
                    + " has no client to run on: the actor has no authoritative client and no owner");
        }
    }

    /** Sends a Client RPC or multicast, or returns false if it has no client to go to. */
    boolean send(int rpc, byte[] argument, @Nullable Connection caller) {
        RpcDescription.Kind kind = values.type.rpcs().get(rpc).kind();
        byte[] call = Messages.call(id, rpc, argument, caller);
        if (kind != RpcDescription.Kind.CLIENT) {
            world.changes.multicast(
                    kind == RpcDescription.Kind.BROADCAST ? DownlinkWriter.EVERYONE : ActorId.slot(id), call);
            return true;
        }
        ClientConnection receiver = authority != null ? authority : ownership.connection();
        if (receiver != null) {
            world.connections.send(receiver, Messages.CALL, call);
            lastCalls = hasCallsInFlight() ? lastCalls : new HashMap<>();
            lastCalls.put(receiver, receiver.exchange.lastAdded());
        }
        return receiver != null;
    }

    /** Tells the authoritative client a property's value, and has its writes ignored until it has heard. */
    void correct(int property) {
        byte[] correction = Messages.correction(id, ++corrections, values, other -> other == property);
        world.connections.send(requireNonNull(authority), Messages.CORRECTION, correction);
    }

    /** Whether a call on it may yet have to be replayed, which needs the actor even if it has been destroyed. */
    boolean hasCallsInFlight() {
        return lastCalls.entrySet().stream()
                .anyMatch(
                        last -> last.getKey().isOpen && !last.getKey().exchange.isAcknowledged(last.getValue()));
    }

    Vector3 position() {
        return new Vector3(
                lanes[0] * world.metresPerUnit, lanes[1] * world.metresPerUnit, lanes[2] * world.metresPerUnit);
    }

    int ownerId() {
        ClientConnection connection = ownership.connection();
        return connection == null ? 0 : connection.id();
    }

    void writeSpawn(DownlinkWriter out) {
        out.spawn(id, actorClass.id(), authority == null ? 0 : authority.id(), ownerId(), values);
    }

    void markPublished() {
        System.arraycopy(lanes, 0, publishedLanes, 0, lanes.length);
        System.arraycopy(values.blobs, 0, publishedBlobs, 0, values.blobs.length);
    }

    long prefetch() {
        return (long) lanes.length + publishedLanes.length;
    }

    void writeChangedLanes(DownlinkWriter out) {
        out.update(ActorId.slot(id), lanes, publishedLanes);
    }

    void writeChangedBlobs(DownlinkWriter out) {
        for (int index = 0; index < values.blobs.length; index++) {
            if (!Arrays.equals(values.blobs[index], publishedBlobs[index])) {
                publishedBlobs[index] = values.blobs[index];
                out.blob(ActorId.slot(id), index, values.blobs[index]);
            }
        }
    }

    private boolean isClientWritten(int property) {
        return authority != null
                && stage != Stage.SETTING_UP
                && actorClass.type().properties().get(property).clientAuthority();
    }

    private void checkUsable() {
        world.guard.checkThread();
        if (!isAlive()) {
            throw new IllegalStateException(actor + " has been destroyed; check isAlive() first");
        }
    }
}
