package io.throng.engine.internal.world;

import static java.util.Objects.requireNonNull;

import io.throng.link.internal.batch.DownlinkWriter;
import io.throng.model.Condition;
import io.throng.model.Connection;
import io.throng.model.Group;
import io.throng.model.Level;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.Transfers;
import io.throng.model.Vector3;
import io.throng.model.World;
import io.throng.model.internal.counters.Counter;
import io.throng.model.internal.counters.Counters;
import io.throng.model.internal.hosting.ActorAccess;
import io.throng.model.internal.hosting.ActorClass;
import io.throng.model.internal.hosting.ActorHost;
import io.throng.model.internal.hosting.GameGuard;
import io.throng.model.internal.hosting.ServerHost;
import io.throng.model.internal.messages.Messages;
import io.throng.model.internal.messages.Roles;
import io.throng.model.internal.types.ActorId;
import io.throng.model.internal.types.ActorValues;
import io.throng.model.internal.types.PropertyDescription;
import io.throng.model.internal.types.RpcDescription;
import io.throng.model.internal.types.Storage;
import io.throng.model.internal.values.Poses;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The engine's side of one actor: its values, its authority, and what of it the gateways have been told. */
public final class ServerActor implements ServerHost {
    enum Stage {
        SETTING_UP,
        PLAYING,
        ENDING,
        DESTROYED
    }

    final MorpheusActor actor;
    final ActorClass actorClass;
    final ActorValues values;

    /** Straight to the array, since each hop is a cache miss. */
    final int[] lanes;

    final @Nullable ClientConnection authority;
    final Ownership ownership;
    final boolean isPrivate;
    final CallsInFlight callsInFlight = new CallsInFlight();
    Stage stage = Stage.SETTING_UP;
    /** Its place in the {@link LaneTable}, or -1 while gateways do not hold it. */
    int row = -1;

    boolean hasChangedBlob;

    /** The tick that told gateways of its destruction. */
    int publishedGoneAt;

    // Its place in Nearby's cells.
    boolean isUnfiled;
    long cell;
    int indexInCell = -1;

    Set<ServerActor> riders = Set.of();
    /** The tick that published it, or 0 until one has. */
    int spawnTick;

    /** How many of its multicasts are in the {@link MulticastLog}. */
    int loggedMulticasts;

    int lastWrite;
    int corrections;

    private final GameWorld world;
    private final long id;

    private final PublishedBlobs publishedBlobs;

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

        publishedBlobs = PublishedBlobs.of(values);
        isPrivate = actorClass.type().isPrivate();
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
    public Optional<String> startupName() {
        return world.sublevels.index.nameOf(id);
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
        if (owner != null && world.isPlayerActor(this)) {
            throw new IllegalArgumentException(
                    actor + " is a player's actor, which is the root of what that player owns, so nothing can own it");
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
    public Transfers transfers() {
        if (clients().isEmpty()) {
            throw new IllegalStateException(
                    actor + " has no client to transfer with: it has no authoritative client and no owner");
        }
        return clients().get(0).transfers;
    }

    @Override
    public boolean isReplicated(int property) {
        return true;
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
    public GameGuard guard() {
        return world.guard;
    }

    @Override
    public void beforeWrite(int property, boolean overruling) {
        checkUsable();
        if (actorClass.type().storage(property) != Storage.LANES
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
        onChanged(property);
        if (overruling) {
            world.changes.teleported(this);
        }
        if (overruling && isClientWritten(property)) {
            correct(property);
        }
    }

    @Override
    public void call(int rpc, byte[] argument, double viewTime) {
        checkUsable();
        RpcDescription description = values.type.rpcs().get(rpc);
        if (description.kind() == RpcDescription.Kind.SERVER) {
            ActorAccess.get().handler(actor, rpc, argument, null).run();
        } else if (!world.dispatch.send(this, rpc, argument, null)) {
            throw new IllegalStateException(actor + "." + description.name()
                    + (description.kind() == RpcDescription.Kind.GROUP
                            ? " has no group to go to; call addressTo first"
                            : " has no client to run on: the actor has no authoritative client and no owner"));
        }
    }

    @Override
    public void sendDrive(byte[] body) {
        clients().get(0).outbound.add(world.changes.nextOrder(), Messages.DRIVE_STATE, this, body);
    }

    @Override
    public boolean hasRoomToCall(int rpc) {
        checkUsable();
        return world.dispatch.hasRoom(this, rpc, 2);
    }

    @Override
    public @Nullable MorpheusActor parent(int key) {
        ServerActor found = world.actors.shared.at(Poses.slot(key));
        return found == null ? null : found.actor;
    }

    @Override
    public boolean setBoosted(boolean isBoosted) {
        checkUsable();
        if (isBoosted) {
            return world.boosts.add(this);
        }
        world.boosts.remove(this);
        return true;
    }

    @Override
    public boolean isBoosted() {
        return world.boosts.contains(this);
    }

    @Override
    public void checkGroup(@Nullable Group group) {
        checkUsable();
        if (group != null && !(group instanceof PlayerGroup own && own.world.equals(world))) {
            throw new IllegalArgumentException(group + " is not from this world's newGroup()");
        }
    }

    @Override
    public void onReaddressed() {
        world.changes.readdressed(this);
    }

    @Override
    public void ride(@Nullable ServerHost parent) {
        checkUsable();
        world.rides.set(this, (ServerActor) parent);
    }

    @Override
    public boolean rewind(double time, double[] pose) {
        checkUsable();
        if (spawnTick == 0 || time >= world.time()) {
            return false;
        }
        world.history.read(ActorId.slot(id), spawnTick, time, pose);
        return true;
    }

    @Override
    public double viewTime() {
        return world.judge().calls.viewTime();
    }

    @Override
    public @Nullable Connection client() {
        return authority != null ? authority : ownership.connection();
    }

    /** Whether a call on it may yet have to be replayed, which needs the actor even if it has been destroyed. */
    boolean hasCallsInFlight() {
        return loggedMulticasts > 0 || callsInFlight.isAny();
    }

    Movement movement() {
        return requireNonNull(ActorAccess.get().movement(actor));
    }

    void remember(History history) {
        if (actorClass.isRewindable() && values.parentKey() == 0) {
            history.record(ActorId.slot(id), lanes, 0, values.type.movementLanes());
        } else if (actorClass.isRewindable()) {
            history.record(ActorId.slot(id), movement().pose());
        }
    }

    void onChanged(int property) {
        world.changes.changed(this, property);
        world.nearby.onMoved(this);
    }

    /** Its authoritative client and then its owning connection, each if it has one. */
    public List<ClientConnection> clients() {
        ClientConnection owner = ownership.connection();
        if (authority == null) {
            return owner == null ? List.of() : List.of(owner);
        }
        return owner == null || owner.equals(authority) ? List.of(authority) : List.of(authority, owner);
    }

    /** See {@link Roles}. */
    int roles(ClientConnection client) {
        return Roles.of(client.equals(authority), client.equals(ownership.connection()));
    }

    /** Tells the authoritative client a property's value, and has its writes ignored until it has heard. */
    void correct(int property) {
        boolean isMovement = values.type.properties().get(property).isMovement();
        byte[] correction = Messages.correction(
                id, ++corrections, values, other -> other == property || (isMovement && values.type.isParent(other)));
        requireNonNull(authority).outbound.add(world.changes.nextOrder(), Messages.CORRECTION, this, correction);
    }

    Vector3 position() {
        if (values.parentKey() != 0) {
            return movement().position();
        }
        return new Vector3(
                lanes[0] * world.metresPerUnit, lanes[1] * world.metresPerUnit, lanes[2] * world.metresPerUnit);
    }

    int ownerId() {
        ClientConnection connection = ownership.connection();
        return connection == null ? 0 : connection.id();
    }

    void writeSpawn(DownlinkWriter out) {
        out.spawn(id, actorClass.id(), authority == null ? 0 : authority.id(), ownerId(), values);
        writeGroups(out);
    }

    void writeGroups(DownlinkWriter out) {
        for (int property = 0;
                values.type.hasGroupValues()
                        && property < values.type.properties().size();
                property++) {
            if (values.type.properties().get(property).condition() == Condition.GROUP) {
                out.addressed(
                        ActorId.slot(id),
                        property,
                        PlayerGroup.idOf(ActorAccess.get().groupOfProperty(actor, property)));
            }
        }
    }

    void markPublished(LaneTable table) {
        int movementLanes = values.type.movementLanes();
        row = table.add(ActorId.slot(id), lanes, movementLanes > 0, actorClass.isRewindable() ? movementLanes : 0);
        publishedBlobs.set(values);
    }

    void writeChangedBlobs(DownlinkWriter out) {
        publishedBlobs.writeChanges(out, ActorId.slot(id), values);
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
