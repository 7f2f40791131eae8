package io.throng.client.internal.world;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.counters.Counters;
import io.throng.client.Crowd;
import io.throng.client.internal.link.ClientLink;
import io.throng.client.internal.link.LinkListener;
import io.throng.client.internal.replica.Replica;
import io.throng.model.GameMode;
import io.throng.model.MorpheusActor;
import io.throng.model.Timer;
import io.throng.model.World;
import io.throng.model.internal.admission.Introduction;
import io.throng.model.internal.hosting.ActorClasses;
import io.throng.model.internal.hosting.GameGuard;
import io.throng.model.internal.startup.Manifest;
import io.throng.model.internal.types.WorldDescription;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The world as a game sees it on a client. */
public final class ClientWorld implements World {
    public final Listing listing = new Listing(this);
    final Counters counters;
    final GameGuard guard;
    final LongSupplier clock;
    final GameModeEvents modeEvents;
    final ClientActors actors;
    final OutgoingCalls outgoing = new OutgoingCalls(this);

    @Nullable
    CallObserver callObserver;

    /** Copied from the welcome, because every read of a position needs it. */
    double metresPerUnit;

    /** Those of the world that the client is in, or of the first that it is trying to join. */
    WorldUpdates updates;

    Consumer<String> onTravel = token -> {};
    final byte[] introduction;

    private final Schedule schedule;

    public ClientWorld(GameMode game, Executor workers, LongSupplier clock, Counters counters) {
        this.clock = clock;
        this.counters = counters;
        guard = new GameGuard(counters);
        schedule = new Schedule(guard, workers);
        modeEvents = new GameModeEvents(game, this);
        ActorClasses classes = ActorClasses.of(game);
        introduction = new Introduction(game.clientVersion(), List.of(), classes.types()).encode();
        actors = new ClientActors(this, classes, modeEvents);
        updates = new WorldUpdates(this, actors, () -> {});
    }

    /** The listener that keeps this world up to date. Create the link with it, and then {@link #attach} the link. */
    public LinkListener listener() {
        return updates;
    }

    public void attach(ClientLink connection) {
        updates.attach(connection);
    }

    /**
     * The listener for a link to another world. It does nothing until that world welcomes the client. It then runs {@code leave},
     * which must {@link #clear} this world, and fills it with the other world's actors.
     */
    public WorldUpdates listenerOfNext(Runnable leave) {
        return new WorldUpdates(this, actors, leave);
    }

    /** Sets what is given the token whenever the server sends the client to another world. */
    public void onTravel(Consumer<String> callback) {
        onTravel = callback;
    }

    public void observeCalls(CallObserver observer) {
        callObserver = observer;
    }

    /** Null until the welcome has arrived. */
    public @Nullable Replica replica() {
        return updates.replica;
    }

    public GameGuard guard() {
        return guard;
    }

    public <T extends MorpheusActor> Optional<T> own(Class<T> type) {
        return actors.own(type);
    }

    /** Runs what each poll does after its datagrams: results, timers and the actors' hooks. */
    public void advance(long sinceLastNs) {
        schedule.advance(sinceLastNs);
        actors.ticking.advance(sinceLastNs / 1e9);
    }

    public Crowd crowd() {
        guard.checkThread();
        return actors.crowd();
    }

    /** The connection is over, so play ends for every actor. */
    public void clear() {
        actors.endAll();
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
        return replica() == null ? 0 : description().settings().tickHz();
    }

    @Override
    public <T extends MorpheusActor> T gameState(Class<T> type) {
        return ActorClasses.asGameState(actors.gameState(), type);
    }

    @Override
    public int actorCount() {
        return actors.count() - modeEvents.index.manifestCount();
    }

    @Override
    public Optional<MorpheusActor> find(long actorId) {
        guard.checkThread();
        return Optional.ofNullable(actors.slots.find(actorId)).map(found -> found.actor);
    }

    @Override
    public <T extends MorpheusActor> List<T> actors(Class<T> type) {
        guard.checkThread();
        List<T> found = new ArrayList<>();
        listing.forEach(type, actor -> {
            if (type.isInstance(actor.actor) && !(actor.actor instanceof Manifest)) {
                found.add(type.cast(actor.actor));
            }
        });
        return found;
    }

    @Override
    public <T extends MorpheusActor> Optional<T> startupActor(String name, Class<T> type) {
        return find(modeEvents.index.idOf(name)).filter(type::isInstance).map(type::cast);
    }

    @Override
    public List<String> sublevels() {
        guard.checkThread();
        return modeEvents.index.sublevels();
    }

    ClientLink link() {
        return updates.link();
    }

    /** Only once the welcome has arrived. */
    WorldDescription description() {
        return requireNonNull(updates.replica).description();
    }
}
