package io.throng.client.internal.world;

import static java.util.Objects.requireNonNull;

import io.throng.client.Crowd;
import io.throng.client.internal.link.ClientLink;
import io.throng.client.internal.link.LinkListener;
import io.throng.client.internal.replica.ActorSlots;
import io.throng.client.internal.replica.Replica;
import io.throng.client.internal.replica.ReplicaActor;
import io.throng.client.internal.smoothing.Smoother;
import io.throng.model.DisconnectReason;
import io.throng.model.GameMode;
import io.throng.model.Level;
import io.throng.model.MorpheusActor;
import io.throng.model.Timer;
import io.throng.model.World;
import io.throng.model.internal.bits.BitReader;
import io.throng.model.internal.counters.Counters;
import io.throng.model.internal.hosting.ActorAccess;
import io.throng.model.internal.hosting.ActorClass;
import io.throng.model.internal.hosting.ActorClasses;
import io.throng.model.internal.hosting.GameGuard;
import io.throng.model.internal.messages.Messages;
import io.throng.model.internal.messages.Roles;
import io.throng.model.internal.startup.Manifest;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.types.WorldDescription;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The world as a game sees it on a client. Actors of types that the game has not registered stay in the replica alone. */
public final class ClientWorld implements World, LinkListener, Replica.Listener {
    final Counters counters;
    final GameGuard guard;
    final Callbacks callbacks;

    final Milestones milestones;

    private final ActorClasses classes;
    private final Schedule schedule;
    private final List<@Nullable TypeBinding> bindings = new ArrayList<>();
    private final List<ClientActor> unbegun = new ArrayList<>();
    private final Ticking ticking;
    private final IncomingCalls calls;
    private final List<ClientActor> own = new ArrayList<>();
    private final ActorSlots<ClientActor> slots = new ActorSlots<>(ClientActor::id);
    final Parents parents = new Parents(slots);

    @Nullable
    CallObserver callObserver;

    private @Nullable ClientLink link;
    private @Nullable Replica replica;
    private @Nullable Smoother crowd;
    private double metresPerUnit;

    private @Nullable MorpheusActor gameState;

    private int count;

    public ClientWorld(GameMode game, Executor workers, Counters counters) {
        this.counters = counters;
        guard = new GameGuard(counters);
        callbacks = new Callbacks(guard);
        ticking = new Ticking(guard);
        calls = new IncomingCalls(slots, guard, counters);
        schedule = new Schedule(guard, workers);
        milestones = new Milestones(game, this);
        classes = ActorClasses.of(game);
    }

    public void attach(ClientLink connection) {
        link = connection;
    }

    public void observeCalls(CallObserver observer) {
        callObserver = observer;
    }

    /** Null until the welcome has arrived. */
    public @Nullable Replica replica() {
        return replica;
    }

    @Override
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

    /** Runs what each poll does after its datagrams: results, timers and the actors' hooks. */
    public void advance(long sinceLastNs) {
        schedule.advance(sinceLastNs);
        ticking.advance(sinceLastNs / 1e9);
    }

    /** Samples are kept only from the first call on. */
    public Crowd crowd() {
        guard.checkThread();
        if (crowd == null) {
            crowd = new Smoother(link().clock(), guard, parents::find);
            slots.forEach(this::joinCrowd);
        }
        return crowd;
    }

    /** The connection is over, so play ends for every actor. */
    public void clear() {
        // Manifests go last, so that start-up actors still have their names.
        slots.all().stream()
                .sorted(Comparator.comparing(each -> each.actor instanceof Manifest))
                .forEach(this::end);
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
        parents.onWelcome(world);
        replica = new Replica(world, this);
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
        callbacks.run();
        return isUsed;
    }

    @Override
    public void onRole(long actorId, int type, int roles) {
        onRoleKnown(requireNonNull(replica).onRole(actorId, Roles.isOwner(roles)), roles);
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
    public void onRoleKnown(ReplicaActor held, int roles) {
        ClientActor actor = hosted(held.id());
        if (actor != null) {
            ticking.onRole(actor);
        }
        if (actor != null && !actor.isOwn && Roles.hasAuthority(roles)) {
            actor.isOwn = true;
            own.add(actor);
        }
    }

    @Override
    public void onValuesInPlace() {
        requireNonNull(replica).onRolesEnd();
        for (ClientActor actor : unbegun) {
            if (actor.isOwn) {
                actor.takeAuthority();
            }
            actor.hasValues = true;
            joinCrowd(actor);
            if (actor.actor instanceof Manifest manifest) {
                milestones.onLoaded(manifest);
            }
        }
        for (ClientActor actor : unbegun) {
            actor.hasBegun = true;
            callbacks.onBegin(actor);
            ticking.onBegin(actor);
            guard.run(actor.actor, () -> ActorAccess.get().beginPlay(actor.actor));
        }
        unbegun.clear();
        callbacks.run();
    }

    @Override
    public void onPrivateUpdates(BitReader updates) {
        requireNonNull(replica).onPrivateUpdates(tick(), updates);
        onValuesInPlace();
    }

    @Override
    public boolean holdsActorsOf(Messages.Call call) {
        return replica != null && calls.holdsActorsOf(call, replica.description());
    }

    @Override
    public void onDriveState(long actorId, BitReader state) {
        ClientActor actor = hosted(actorId);
        if (actor != null && actor.hasBegun && actor.binding.local.isDriven()) {
            guard.run(actor.actor, () -> ActorAccess.get().onDriveState(actor.actor, state));
        }
    }

    @Override
    public void onDriveSpell(long actorId, int sinceTick) {
        ClientActor actor = hosted(actorId);
        if (actor != null && actor.binding.local.isDriven()) {
            ActorAccess.get().onDriveSpell(actor.actor, sinceTick);
        }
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
        if (link().isJoined()) {
            requireNonNull(replica).onJoined(link().connectionId());
            milestones.announce();
        }
    }

    @Override
    public void onCall(Messages.Call call) {
        calls.run(call);
    }

    @Override
    public void onSpawn(ReplicaActor spawned) {
        TypeBinding binding = bindings.get(spawned.typeId());
        if (binding == null) {
            return;
        }

        // If the game's constructor throws, this client goes on without that one actor.
        MorpheusActor made = guard.get(binding.local.type().name(), binding.local.factory());
        if (made == null) {
            return;
        }
        var actor = new ClientActor(this, spawned, binding, made);
        slots.add(actor);
        boolean isGameState = binding.local.equals(classes.gameStateClass());
        // As on the server, the game state begins play first.
        unbegun.add(isGameState ? 0 : unbegun.size(), actor);
        gameState = isGameState ? actor.actor : gameState;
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
    public double time() {
        return link().clock().seconds();
    }

    @Override
    public Timer after(Duration delay, Runnable action) {
        return schedule.timers.add(delay, false, action);
    }

    @Override
    public Timer every(Duration period, Runnable action) {
        return schedule.timers.add(period, true, action);
    }

    @Override
    public <T> void offload(Callable<T> work, Consumer<? super T> done, Consumer<Throwable> failed) {
        schedule.offloads.add(null, work, done, failed);
    }

    @Override
    public <T> void offload(String key, Callable<T> work, Consumer<? super T> done, Consumer<Throwable> failed) {
        schedule.offloads.add(requireNonNull(key, "key"), work, done, failed);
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
        return count - milestones.index.manifestCount();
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
        slots.forEach(actor -> {
            if (type.isInstance(actor.actor) && !(actor.actor instanceof Manifest)) {
                found.add(type.cast(actor.actor));
            }
        });
        return found;
    }

    @Override
    public <T extends MorpheusActor> Optional<T> startupActor(String name, Class<T> type) {
        guard.checkThread();
        return milestones.index.find(this, name, type);
    }

    @Override
    public List<String> sublevels() {
        guard.checkThread();
        return milestones.index.sublevels();
    }

    ClientLink link() {
        return requireNonNull(link);
    }

    /** What the foreground shows: smoothed if the game uses the crowd, and otherwise the newest that has come. */
    double viewTime() {
        return crowd == null ? link().newestTime() : crowd.foregroundTime();
    }

    double metresPerUnit() {
        return metresPerUnit;
    }

    private void joinCrowd(ClientActor actor) {
        if (crowd != null && actor.hasValues) {
            actor.joinCrowd(crowd, requireNonNull(replica).description().settings());
        }
    }

    private @Nullable ClientActor hosted(long actorId) {
        return slots.find(actorId);
    }

    private void end(ClientActor actor) {
        if (actor.hasBegun) {
            ActorAccess.get().endPlay(actor.actor);
        }
        actor.isAlive = false;
        if (crowd != null) {
            crowd.remove(actor.actor);
        }
        callbacks.onEnd(actor);
        ticking.onEnd(actor);
        parents.onEnd(actor);
        slots.remove(actor.id());
        if (actor.actor instanceof Manifest manifest) {
            milestones.onUnloaded(manifest);
        }
        count--;
        if (actor.isOwn) {
            own.remove(actor);
            link().writes().release(actor.id());
        }
    }
}
