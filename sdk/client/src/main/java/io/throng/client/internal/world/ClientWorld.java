package io.throng.client.internal.world;

import static java.util.Objects.requireNonNull;

import io.throng.client.internal.link.ClientLink;
import io.throng.client.internal.replica.Replica;
import io.throng.client.internal.replica.ReplicaActor;
import io.throng.model.DisconnectReason;
import io.throng.model.GameMode;
import io.throng.model.Level;
import io.throng.model.MorpheusActor;
import io.throng.model.World;
import io.throng.model.internal.bits.BitReader;
import io.throng.model.internal.bits.MalformedException;
import io.throng.model.internal.counters.Counter;
import io.throng.model.internal.counters.Counters;
import io.throng.model.internal.hosting.ActorAccess;
import io.throng.model.internal.hosting.ActorClass;
import io.throng.model.internal.hosting.ActorClasses;
import io.throng.model.internal.hosting.GameGuard;
import io.throng.model.internal.messages.Messages;
import io.throng.model.internal.types.ActorId;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.types.WorldDescription;
import io.throng.protocol.internal.events.Events;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The world as a game sees it on a client. Actors of types that the game has not registered stay in the replica alone. */
public final class ClientWorld implements World, ClientLink.Listener, Replica.Listener {
    final Counters counters;
    final GameGuard guard;
    final Callbacks callbacks;

    private final GameMode game;
    private final ActorClasses classes;
    private final List<@Nullable TypeBinding> bindings = new ArrayList<>();
    private final List<ClientActor> unbegun = new ArrayList<>();
    private final List<ClientActor> ticking = new ArrayList<>();
    private final List<ClientActor> own = new ArrayList<>();
    private @Nullable ClientActor[] slots = new ClientActor[1024];
    private @Nullable ClientLink link;
    private @Nullable Replica replica;
    private double metresPerUnit;
    private boolean hasDeadTickers;
    private @Nullable MorpheusActor gameState;
    private boolean hasJoined;
    private int count;

    public ClientWorld(GameMode game, Counters counters) {
        this.counters = counters;
        guard = new GameGuard(counters);
        callbacks = new Callbacks(guard);
        this.game = game;
        classes = ActorClasses.of(game);
    }

    public void attach(ClientLink connection) {
        link = connection;
    }

    /** Null until the welcome has arrived. */
    public @Nullable Replica replica() {
        return replica;
    }

    public GameGuard guard() {
        return guard;
    }

    public <T extends MorpheusActor> Optional<T> own(Class<T> type) {
        for (ClientActor actor : own) {
            if (type.isInstance(actor.actor)) {
                return Optional.of(type.cast(actor.actor));
            }
        }
        return Optional.empty();
    }

    public void tickActors(double seconds) {
        if (hasDeadTickers) {
            ticking.removeIf(actor -> !actor.isAlive);
            hasDeadTickers = false;
        }
        for (ClientActor actor : ticking) {
            guard.tick(actor.actor, seconds);
        }
    }

    /** The connection is over, so play ends for every actor. */
    public void clear() {
        Arrays.stream(slots).filter(Objects::nonNull).forEach(this::end);
    }

    @Override
    public void onWelcome(WorldDescription world) {
        try {
            for (ActorType type : world.types()) {
                ActorClass local = classes.named(type.name());
                bindings.add(local == null ? null : new TypeBinding(local, type));
            }
        } catch (IllegalArgumentException e) {
            link().close(DisconnectReason.INCOMPATIBLE, String.valueOf(e.getMessage()));
            return;
        }
        metresPerUnit = world.settings().metresPerUnit();
        replica = new Replica(world, this);
    }

    @Override
    public void onEvent(int kind, int tick, BitReader event) {
        requireNonNull(replica).onEvent(kind, tick, event);
    }

    @Override
    public boolean onState(Level level, int tick, BitReader bunch) {
        boolean isUsed = requireNonNull(replica).onState(level, tick, bunch);
        callbacks.run();
        return isUsed;
    }

    @Override
    public void onRole(long actorId, int type, int roles) {
        ReplicaActor held = requireNonNull(replica).at(ActorId.slot(actorId));
        if (held == null) {
            throw new MalformedException("a role names an empty slot");
        }
        held.setOwned((roles & Events.IS_OWNER) != 0);
        ClientActor actor = hosted(actorId);
        if (actor != null && !actor.isOwn && (roles & Events.HAS_AUTHORITY) != 0) {
            actor.isOwn = true;
            own.add(actor);
        }
    }

    @Override
    public void onValuesInPlace() {
        for (ClientActor actor : unbegun) {
            if (actor.isOwn) {
                actor.takeAuthority();
            }
        }
        for (ClientActor actor : unbegun) {
            actor.hasBegun = true;
            callbacks.onBegin(actor);
            if (actor.binding.local.ticks()) {
                ticking.add(actor);
            }
            guard.run(actor.actor, () -> ActorAccess.get().beginPlay(actor.actor));
        }
        unbegun.clear();
        callbacks.run();
    }

    @Override
    public void onCorrected(long actorId) {
        ClientActor actor = hosted(actorId);
        if (actor != null && actor.binding.local.isWatched()) {
            callbacks.touch(actor);
            callbacks.run();
        }
    }

    @Override
    public void onStepEnd() {
        callbacks.run();
        if (link().isJoined() && !hasJoined) {
            hasJoined = true;
            guard.run("GameMode.joined", () -> game.joined(this));
        }
    }

    @Override
    public void onCall(Messages.Call call) {
        ClientActor target = hosted(call.actorId());
        if (target == null) {
            counters.add(Counter.CALLS_WITHOUT_ACTOR);
            return;
        }
        int[] localRpcs = target.binding.localRpcs;
        int rpc = localRpcs[BitReader.below(call.rpc(), localRpcs.length, "an RPC")];
        if (rpc != TypeBinding.MISSING) {
            guard.run(
                    target.actor,
                    () -> ActorAccess.get()
                            .handler(target.actor, rpc, call.argument(), call.caller())
                            .run());
        }
    }

    @Override
    public void onSpawn(ReplicaActor spawned) {
        TypeBinding binding = bindings.get(spawned.typeId());
        if (binding == null) {
            return;
        }
        int slot = ActorId.slot(spawned.id());
        if (slot >= slots.length) {
            slots = Arrays.copyOf(slots, slot + slot / 2);
        }
        var actor = new ClientActor(this, spawned, binding);
        slots[slot] = actor;
        unbegun.add(actor);
        gameState = binding.local.equals(classes.gameStateClass()) ? actor.actor : gameState;
        count++;
    }

    @Override
    public void onDestroy(ReplicaActor destroyed) {
        ClientActor actor = hosted(destroyed.id());
        if (actor != null) {
            end(actor);
        }
    }

    @Override
    public boolean isServer() {
        return false;
    }

    @Override
    public int tick() {
        return link().newestTick();
    }

    @Override
    public int tickHz() {
        return replica == null ? 0 : replica.description().settings().tickHz();
    }

    @Override
    public <T extends MorpheusActor> T gameState(Class<T> type) {
        return ActorClasses.asGameState(gameState, type);
    }

    @Override
    public int actorCount() {
        return count;
    }

    @Override
    public Optional<MorpheusActor> find(long actorId) {
        guard.checkThread();
        return Optional.ofNullable(hosted(actorId)).map(found -> found.actor);
    }

    @Override
    public <T extends MorpheusActor> List<T> actors(Class<T> type) {
        guard.checkThread();
        List<T> found = new ArrayList<>();
        for (ClientActor actor : slots) {
            if (actor != null && type.isInstance(actor.actor)) {
                found.add(type.cast(actor.actor));
            }
        }
        return found;
    }

    ClientLink link() {
        return requireNonNull(link);
    }

    double metresPerUnit() {
        return metresPerUnit;
    }

    private @Nullable ClientActor hosted(long actorId) {
        int slot = ActorId.slot(actorId);
        ClientActor actor = slot >= 0 && slot < slots.length ? slots[slot] : null;
        return actor != null && actor.id() == actorId ? actor : null;
    }

    private void end(ClientActor actor) {
        if (actor.hasBegun) {
            guard.run(actor.actor, () -> ActorAccess.get().endPlay(actor.actor));
        }
        actor.isAlive = false;
        callbacks.onEnd(actor);
        hasDeadTickers |= actor.binding.local.ticks();
        slots[ActorId.slot(actor.id())] = null;
        count--;
        if (actor.isOwn) {
            own.remove(actor);
            link().writes().release(actor.id());
        }
    }
}
