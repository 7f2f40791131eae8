package io.throng.client.internal.world;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.bits.BitReader;
import io.throng.client.internal.link.ClientLink;
import io.throng.client.internal.link.LinkListener;
import io.throng.client.internal.replica.Replica;
import io.throng.model.DisconnectReason;
import io.throng.model.Level;
import io.throng.model.internal.hosting.GameGuard;
import io.throng.model.internal.messages.Messages;
import io.throng.model.internal.messages.Roles;
import io.throng.model.internal.types.WorldDescription;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Applies what arrives on the link to the replica, and then updates the game's objects and runs their callbacks. */
public final class WorldUpdates implements LinkListener {
    /** Null until the welcome has arrived. */
    @Nullable
    Replica replica;

    private final ClientWorld world;
    private final ClientActors actors;
    private final IncomingCalls calls;
    private final Runnable beforeEntering;
    private @Nullable ClientLink link;

    WorldUpdates(ClientWorld world, ClientActors actors, Runnable beforeEntering) {
        this.beforeEntering = beforeEntering;
        this.world = world;
        this.actors = actors;
        calls = new IncomingCalls(actors.slots, world.guard, world.counters);
    }

    /** Gives it the link that it listens to. */
    public void attach(ClientLink attached) {
        link = attached;
    }

    ClientLink link() {
        return requireNonNull(link);
    }

    @Override
    public byte[] introduction() {
        return world.introduction;
    }

    @Override
    public void onTravel(String token) {
        world.onTravel.accept(token);
    }

    @Override
    public GameGuard guard() {
        return world.guard;
    }

    @Override
    public void onWelcome(WorldDescription description) {
        List<@Nullable TypeBinding> bindings = matchOrClose(description);
        if (bindings == null) {
            return;
        }
        beforeEntering.run();
        world.updates = this;
        actors.enter(bindings);
        world.metresPerUnit = description.settings().metresPerUnit();
        replica = new Replica(description, actors);
    }

    @Override
    public void onNewTypes(WorldDescription description) {
        List<@Nullable TypeBinding> bindings = matchOrClose(description);
        if (bindings != null) {
            actors.retype(bindings, description, requireNonNull(replica));
        }
    }

    private @Nullable List<@Nullable TypeBinding> matchOrClose(WorldDescription description) {
        try {
            return actors.match(description);
        } catch (IllegalArgumentException e) {
            link().close(DisconnectReason.INCOMPATIBLE, String.valueOf(e.getMessage()));
            return null;
        }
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
        requireNonNull(replica).direct.onDeparted(actor);
        onValuesInPlace();
    }

    @Override
    public void onValuesInPlace() {
        requireNonNull(replica).onRolesEnd();
        actors.beginNew();
    }

    @Override
    public void onPrivateUpdates(BitReader updates) {
        requireNonNull(replica).direct.onPrivateUpdates(world.tick(), updates);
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
        requireNonNull(replica).onTickEnd();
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
