package io.throng.client.internal.world;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.bits.BitReader;
import io.throng.client.internal.link.LinkListener;
import io.throng.client.internal.replica.Replica;
import io.throng.model.DisconnectReason;
import io.throng.model.Level;
import io.throng.model.internal.hosting.GameGuard;
import io.throng.model.internal.messages.Messages;
import io.throng.model.internal.messages.Roles;
import io.throng.model.internal.types.WorldDescription;
import org.jspecify.annotations.Nullable;

/** Applies what arrives on the link to the replica, and then updates the game's objects and runs their callbacks. */
final class WorldUpdates implements LinkListener {
    /** Null until the welcome has arrived. */
    @Nullable
    Replica replica;

    private final ClientWorld world;
    private final ClientActors actors;
    private final IncomingCalls calls;

    WorldUpdates(ClientWorld world, ClientActors actors) {
        this.world = world;
        this.actors = actors;
        calls = new IncomingCalls(actors.slots, world.guard, world.counters);
    }

    @Override
    public GameGuard guard() {
        return world.guard;
    }

    @Override
    public void onWelcome(WorldDescription description) {
        try {
            actors.bindTypes(description);
        } catch (IllegalArgumentException e) {
            world.link().close(DisconnectReason.INCOMPATIBLE, String.valueOf(e.getMessage()));
            return;
        }
        world.metresPerUnit = description.settings().metresPerUnit();
        replica = new Replica(description, actors);
    }

    @Override
    public void onEvent(int kind, int tick, BitReader event) {
        requireNonNull(replica).onEvent(kind, tick, event);
    }

    @Override
    public void onCodebook(int tick, BitReader bunch) {
        requireNonNull(replica).onCodebook(tick, bunch);
    }

    @Override
    public boolean onState(Level level, int tick, BitReader bunch) {
        boolean isUsed = requireNonNull(replica).onState(level, tick, bunch);
        actors.callbacks.run();
        return isUsed;
    }

    @Override
    public void onRole(long actorId, int type, int roles) {
        actors.onRoleKnown(requireNonNull(replica).onRole(actorId, Roles.isOwner(roles)), roles);
    }

    @Override
    public void onNewGateway() {
        requireNonNull(replica).onNewGateway();
    }

    @Override
    public void onRosterEnd() {
        requireNonNull(replica).onRosterEnd();
    }

    @Override
    public void onDeparted(BitReader actor) {
        requireNonNull(replica).onDeparted(actor);
        onValuesInPlace();
    }

    @Override
    public void onValuesInPlace() {
        requireNonNull(replica).onRolesEnd();
        actors.beginNew();
    }

    @Override
    public void onPrivateUpdates(BitReader updates) {
        requireNonNull(replica).onPrivateUpdates(world.tick(), updates);
        onValuesInPlace();
    }

    @Override
    public boolean holdsActorsOf(Messages.Call call) {
        return replica != null && calls.holdsActorsOf(call, replica.description());
    }

    @Override
    public void onDriveState(long actorId, BitReader state) {
        ClientActor actor = actors.slots.find(actorId);
        if (actor != null && actor.hasBegun && actor.binding.local().isDriven()) {
            world.guard.run(actor.actor, () -> actor.handle.drive().onState(state));
        }
    }

    @Override
    public void onBecameDriver(long actorId, int sinceTick) {
        ClientActor actor = actors.slots.find(actorId);
        if (actor != null && actor.binding.local().isDriven()) {
            actor.handle.drive().onNewPeriod(sinceTick);
        }
    }

    @Override
    public void onCorrected(long actorId) {
        ClientActor actor = actors.slots.find(actorId);
        if (actor != null && actor.binding.local().isWatched()) {
            actors.callbacks.touch(actor);
            actors.callbacks.run();
        }
    }

    @Override
    public void onTickEnd() {
        actors.callbacks.run();
        if (world.link().isJoined()) {
            requireNonNull(replica).onJoined(world.link().connectionId());
            world.modeEvents.announce();
        }
    }

    @Override
    public void onCall(Messages.Call call) {
        calls.run(call);
    }
}
