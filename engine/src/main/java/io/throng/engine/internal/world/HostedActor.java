package io.throng.engine.internal.world;

import io.throng.base.internal.counters.Counters;
import io.throng.engine.internal.actors.ServerActor;
import io.throng.engine.internal.players.ClientConnection;
import io.throng.model.Condition;
import io.throng.model.Connection;
import io.throng.model.Group;
import io.throng.model.Level;
import io.throng.model.MorpheusActor;
import io.throng.model.Transfers;
import io.throng.model.World;
import io.throng.model.internal.counters.GameCounter;
import io.throng.model.internal.hosting.ActorClass;
import io.throng.model.internal.hosting.ActorHost;
import io.throng.model.internal.hosting.AnswerSink;
import io.throng.model.internal.hosting.GameGuard;
import io.throng.model.internal.hosting.ServerHost;
import io.throng.model.internal.hosting.Timers;
import io.throng.model.internal.messages.Messages;
import io.throng.model.internal.types.PropertyDescription;
import io.throng.model.internal.types.RpcDescription;
import io.throng.model.internal.types.Storage;
import io.throng.model.internal.values.Poses;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Handles a game actor's requests to the server: it checks each request and passes it to the right part. This class
 * extends the actor's record instead of pointing to it, which saves a cache miss on each write.
 */
final class HostedActor extends ServerActor implements ServerHost {
    private final WorldParts parts;

    HostedActor(WorldParts parts, long id, ActorClass actorClass, MorpheusActor actor, @Nullable Connection authority) {
        super(id, actorClass, actor, authority);
        this.parts = parts;
    }

    @Override
    public World world() {
        return parts.facade;
    }

    @Override
    public Level level() {
        return Level.FOREGROUND;
    }

    @Override
    public Optional<String> startupName() {
        return parts.sublevels.index.nameOf(id());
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
    public void setOwner(@Nullable ActorHost owner) {
        checkUsable();
        if (owner != null && !(owner instanceof ServerActor live && live.isAlive())) {
            throw new IllegalArgumentException(actor + " can be owned only by a live actor of the server's");
        }
        if (owner != null && parts.spawner.isPlayerActor(this)) {
            throw new IllegalArgumentException(
                    actor + " is a player's actor, which is the root of what that player owns, so nothing can own it");
        }
        parts.actors.setOwner(this, (ServerActor) owner);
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
        return ClientConnection.of(clients().get(0)).transfers;
    }

    @Override
    public boolean isReplicated(int property) {
        return true;
    }

    @Override
    public double metresPerUnit() {
        return parts.metresPerUnit;
    }

    @Override
    public Counters counters() {
        return parts.counters;
    }

    @Override
    public GameGuard guard() {
        return parts.guard;
    }

    @Override
    public void beforeWrite(int property, boolean overruling) {
        checkUsable();
        if (actorClass.type().storage(property) != Storage.FIELDS
                && !isSettingUp()
                && values.type.properties().get(property).condition() == Condition.INITIAL_ONLY) {
            throw new IllegalStateException(
                    actor + "." + values.type.properties().get(property).name() + " can be set only at spawn");
        }
        if (!overruling && isClientWritten(property)) {
            parts.counters.add(GameCounter.WRITES_WITHOUT_AUTHORITY);
            PropertyDescription description = values.type.properties().get(property);
            throw new IllegalStateException(actor + "." + description.name() + " is written by its authoritative client"
                    + (description.isMovement() ? "; the server can teleport it" : ""));
        }
    }

    @Override
    public void afterWrite(int property, boolean overruling) {
        if (!overruling) {
            parts.actors.onWritten(this, property);
            return;
        }
        parts.actors.onReplaced(this);
        if (isClientWritten(property)) {
            parts.writes.correct(this, property);
        }
    }

    @Override
    public void call(int rpc, byte[] argument, double viewTime) {
        checkUsable();
        parts.callCounts.onServerCall(actorClass, rpc);
        RpcDescription description = values.type.rpcs().get(rpc);
        if (description.kind() == RpcDescription.Kind.SERVER) {
            handle.handler(rpc, argument, null, AnswerSink.NONE).run();
        } else if (!parts.router.send(this, rpc, argument)) {
            throw new IllegalStateException(actor + "." + description.name()
                    + (description.kind() == RpcDescription.Kind.GROUP
                            ? " has no group to go to; call addressTo first"
                            : " has no client to run on: the actor has no authoritative client and no owner"));
        }
    }

    @Override
    public void ask(int rpc, byte[] argument, AnswerSink answer) {
        checkUsable();
        parts.callCounts.onServerCall(actorClass, rpc);
        parts.guard.run(actor, handle.handler(rpc, argument, null, answer));
    }

    @Override
    public void sendDrive(byte[] body) {
        ClientConnection.of(clients().get(0)).outbound.add(Messages.DRIVE_STATE, this, body);
    }

    @Override
    public boolean hasRoomToCall(int rpc) {
        checkUsable();
        return parts.router.hasRoom(this, rpc, 2);
    }

    @Override
    public @Nullable MorpheusActor parent(int key) {
        ServerActor found = parts.actors.sharedAt(Poses.slot(key));
        return found == null ? null : found.actor;
    }

    @Override
    public boolean parentPose(int key, double[] pose) {
        ServerActor found = parts.actors.sharedAt(Poses.slot(key));
        boolean isFound = found != null && Poses.names(key, found.id());
        if (found != null && isFound) {
            found.handle.worldPose(pose);
        }
        return isFound;
    }

    @Override
    public void toWorld(int key, double[] pose) {
        double[] parent = new double[Poses.SIZE];
        if (parentPose(key, parent)) {
            Poses.toWorld(pose, values.type.movementFields() - Poses.YAW, parent);
        }
    }

    @Override
    public boolean setBoosted(boolean isBoosted) {
        checkUsable();
        if (isBoosted) {
            return parts.actors.boosts.add(this);
        }
        parts.actors.boosts.remove(this);
        return true;
    }

    @Override
    public boolean isBoosted() {
        return parts.actors.boosts.contains(this);
    }

    @Override
    public void checkGroup(@Nullable Group group) {
        checkUsable();
        if (group != null && !parts.connections.groups.isOwn(group)) {
            throw new IllegalArgumentException(group + " is not from this world's newGroup() or group()");
        }
    }

    @Override
    public void onReaddressed() {
        parts.changes.onReaddressed(this);
        onStateChanged();
    }

    @Override
    public void afterServerOnlyWrite(int property) {
        parts.actors.journal.onWritten(this, serverValues, property);
    }

    @Override
    public void onStateChanged() {
        // A destroyed actor may have given its slot to another.
        if (isAlive()) {
            parts.actors.journal.onRecordChanged(this);
        }
    }

    @Override
    public Timers timers() {
        return parts.timers;
    }

    @Override
    public void ride(@Nullable ServerHost parent) {
        checkUsable();
        parts.actors.rides.set(this, (ServerActor) parent);
    }

    @Override
    public boolean rewind(double time, double[] pose) {
        checkUsable();
        if (spawnTick == 0 || time >= parts.clock.seconds()) {
            return false;
        }
        parts.history.read(slot(), spawnTick, time, pose);
        return true;
    }

    @Override
    public double viewTime() {
        return parts.calls.viewTime();
    }

    private boolean isClientWritten(int property) {
        return authority != null
                && !isSettingUp()
                && actorClass.type().properties().get(property).clientAuthority();
    }

    @Override
    public void checkUsable() {
        parts.guard.checkThread();
        if (!isAlive()) {
            throw new IllegalStateException(actor + " has been destroyed; check isAlive() first");
        }
    }
}
