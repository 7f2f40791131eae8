package io.throng.engine.internal.actors;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.counters.Counters;
import io.throng.engine.internal.clock.WorldClock;
import io.throng.engine.internal.journal.Journal;
import io.throng.model.Connection;
import io.throng.model.MorpheusActor;
import io.throng.model.Vector3;
import io.throng.model.internal.hosting.ActorClass;
import io.throng.model.internal.messages.MoveTime;
import io.throng.model.internal.values.ActorId;
import io.throng.model.internal.values.Poses;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Every actor, from its construction to its destruction. Private actors have their own range of slots, which gateways
 * are never told about.
 */
public final class ActorTable {
    /** Makes the engine's record of a new actor, and attaches the actor to it. */
    public interface Factory {
        ServerActor create(long id, ActorClass actorClass, MorpheusActor actor, @Nullable Connection authority);
    }

    public final Rides rides;
    public final Boosts boosts;
    public final ActorJournal journal;

    private final SlotTable shared = new SlotTable(0);
    private final SlotTable privates = new SlotTable(ActorId.MAX_SLOTS);
    private final Nearby nearby;
    private final WorldClock clock;
    private final Factory factory;
    private final ActorListener listener;
    private final Map<Connection, Set<ServerActor>> byAuthority = new HashMap<>();
    private final List<ServerActor> ticking = new ArrayList<>();
    private Consumer<ServerActor> beforeDestroying = actor -> {};
    private boolean hasDeadTickers;
    private long lastOrder;

    public ActorTable(
            WorldClock clock,
            double metresPerUnit,
            int maxBoosted,
            Factory factory,
            ActorListener listener,
            Journal changes,
            Counters counters) {
        journal = new ActorJournal(changes);
        this.clock = clock;
        this.factory = factory;
        this.listener = listener;
        rides = new Rides(counters);
        boosts = new Boosts(maxBoosted, counters);
        nearby = new Nearby(this::live, metresPerUnit);
    }

    /**
     * Sets the callback that sees each actor that is destroyed: after its end-play, but before it is detached from the
     * actor that it rides on.
     */
    public void beforeDestroying(Consumer<ServerActor> observer) {
        beforeDestroying = observer;
    }

    /** Makes an actor with its initial values. The actor counts as being set up until {@link #begin}. */
    public ServerActor construct(ActorClass actorClass, @Nullable Connection authority) {
        MorpheusActor actor = actorClass.factory().get();
        ServerActor made =
                add((actorClass.type().isPrivate() ? privates : shared).nextId(), actorClass, actor, authority);
        made.spawnOrder = ++lastOrder;
        journal.touch(made, ActorJournal.ALL);
        enter(made);
        return made;
    }

    private ServerActor add(long id, ActorClass actorClass, MorpheusActor actor, @Nullable Connection authority) {
        ServerActor made = factory.create(id, actorClass, actor, authority);
        for (int property = 0; property < actorClass.properties().size(); property++) {
            made.handle.bind(property, made.valuesOf(property), actorClass.indexInLayout(property));
            made.handle.initialise(property);
        }
        slotsOf(id).add(made);
        return made;
    }

    private void enter(ServerActor actor) {
        listener.onSpawned(actor);
        nearby.onMoved(actor);
        if (actor.authority != null) {
            byAuthority
                    .computeIfAbsent(actor.authority, unused -> new LinkedHashSet<>())
                    .add(actor);
        }
    }

    public void begin(ServerActor actor) {
        if (actor.isAlive()) {
            actor.stage = ServerActor.Stage.PLAYING;
            actor.beginOrder = ++lastOrder;
            if (actor.actorClass.ticks() || actor.actorClass.isDriven()) {
                ticking.add(actor);
            }
            actor.handle.beginPlay();
        }
    }

    /** A property has been given a value, by the game or by a client. */
    public void onWritten(ServerActor actor, int property) {
        listener.onWritten(actor, property);
        nearby.onMoved(actor);
        journal.onWritten(actor, actor.values, property);
    }

    /** See {@link ActorListener#onMoved}. */
    public void onMoved(ServerActor actor, MoveTime time) {
        listener.onMoved(actor, time);
        journal.onRowChanged(actor);
        nearby.onMoved(actor);
    }

    /** See {@link ActorListener#onReplaced}. */
    public void onReplaced(ServerActor actor) {
        listener.onReplaced(actor);
        journal.onRowChanged(actor);
        nearby.onMoved(actor);
    }

    public void setOwner(ServerActor actor, @Nullable ServerActor owner) {
        actor.ownership.setOwner(owner == null ? null : owner.ownership, clock.nextTick(), listener, journal);
    }

    /** A rider's pose would give its parent away, so hiding an actor detaches its riders. */
    public void setHidden(ServerActor actor, boolean isHidden) {
        if (actor.isHidden != isHidden) {
            actor.isHidden = isHidden;
            rides.detachRidersOf(actor);
            listener.onHidden(actor);
            journal.onRecordChanged(actor);
        }
    }

    /** Runs the actors' tick hooks and drives. */
    public void tick(double seconds) {
        if (hasDeadTickers) {
            ticking.removeIf(actor -> !actor.isAlive());
            hasDeadTickers = false;
        }
        for (int i = 0, count = ticking.size(); i < count; i++) {
            ServerActor actor = ticking.get(i);
            if (actor.isAlive()) {
                if (actor.actorClass.isDriven()) {
                    journal.onRowChanged(actor);
                }
                actor.handle.tick(seconds);
            }
        }
    }

    public void destroy(ServerActor actor) {
        if (actor.stage == ServerActor.Stage.PLAYING) {
            actor.stage = ServerActor.Stage.ENDING;
            actor.handle.endPlay();
        } else if (actor.stage != ServerActor.Stage.SETTING_UP) {
            return;
        }
        beforeDestroying.accept(actor);
        actor.ownership.dissolve(clock.nextTick(), listener, journal);
        actor.handle.cancelTimers();
        journal.onRecordChanged(actor);
        rides.onDestroying(actor);
        boosts.remove(actor);
        actor.stage = ServerActor.Stage.DESTROYED;
        hasDeadTickers |= actor.actorClass.ticks() || actor.actorClass.isDriven();
        if (actor.authority != null) {
            Set<ServerActor> siblings = requireNonNull(byAuthority.get(actor.authority));
            siblings.remove(actor);
            if (siblings.isEmpty()) {
                byAuthority.remove(actor.authority);
            }
        }
        slotsOf(actor.id()).retire(actor);
        listener.onDestroyed(actor);
        nearby.onMoved(actor);
    }

    /** For a stop: ends play for every actor, from the highest slot down. They stay alive, so the game can still read and save their values. */
    public void endPlayOfAll() {
        List<ServerActor> playing =
                live().filter(actor -> actor.stage == ServerActor.Stage.PLAYING).toList();
        for (int i = playing.size() - 1; i >= 0; i--) {
            ServerActor actor = playing.get(i);
            if (actor.stage == ServerActor.Stage.PLAYING) {
                actor.stage = ServerActor.Stage.ENDING;
                actor.handle.endPlay();
            }
        }
    }

    /** Frees the slots of destroyed actors. Call this after the tick has published their destruction. */
    public void endTick() {
        nearby.onTick();
        shared.freeSlots(journal);
        privates.freeSlots(journal);
    }

    public @Nullable ServerActor findLive(long id) {
        return slotsOf(id).findLive(id);
    }

    /** Also finds a destroyed actor that keeps its slot. */
    public @Nullable ServerActor find(long id) {
        return slotsOf(id).find(id);
    }

    public int liveCount() {
        return shared.liveCount() + privates.liveCount();
    }

    public Stream<ServerActor> live() {
        return withSlots().filter(ServerActor::isAlive);
    }

    /** The actors that a client has authority over, oldest first. The set is a live view, so copy it before destroying any. */
    public Set<ServerActor> authoredBy(Connection client) {
        return byAuthority.getOrDefault(client, Set.of());
    }

    /** The shared actor in this slot, even if it has been destroyed and only keeps its slot. */
    public @Nullable ServerActor sharedAt(int slot) {
        return shared.at(slot);
    }

    /** The shared actors that have been destroyed, and keep their slots for calls that may have to be sent again. */
    public Stream<ServerActor> heldShared() {
        return shared.held();
    }

    /** The live actors of a class that are within a distance of a point, nearest first. */
    public <T extends MorpheusActor> List<T> near(Vector3 point, double metres, Class<T> type) {
        return nearby.near(point, metres, type);
    }

    /** The live actors of a class that are in the box between two opposite corners, in order of id. */
    public <T extends MorpheusActor> List<T> inBox(Vector3 corner, Vector3 opposite, Class<T> type) {
        return nearby.inBox(corner, opposite, type);
    }

    // The rest is for ActorJournal and ActorRestorer.

    Stream<ServerActor> withSlots() {
        return Stream.concat(shared.all(), privates.all());
    }

    LongStream lastIdsOfFreeSlots() {
        return LongStream.concat(shared.lastIdsOfFreeSlots(), privates.lastIdsOfFreeSlots());
    }

    void retireId(long id) {
        slotsOf(id).retireId(id);
    }

    /** Makes an actor with its initial values, under an id that has been {@link #retireId retired}. */
    ServerActor place(long id, ActorClass actorClass, @Nullable Connection authority) {
        return add(id, actorClass, actorClass.factory().get(), authority);
    }

    void restoreStage(ServerActor actor, boolean isAlive) {
        lastOrder = Math.max(lastOrder, Math.max(actor.spawnOrder, actor.beginOrder));
        actor.stage = isAlive ? ServerActor.Stage.PLAYING : ServerActor.Stage.DESTROYED;
        if (!isAlive) {
            slotsOf(actor.id()).retire(actor);
        }
    }

    /** Puts restored actors back in play, without their hooks. The next tick publishes them as if they had just spawned. */
    void resume(List<ServerActor> live) {
        for (ServerActor actor : live) {
            enter(actor);
            int key = actor.values.parentKey();
            if (key != 0) {
                rides.link(actor, shared.at(Poses.slot(key)));
            }
            if (actor.actorClass.ticks() || actor.actorClass.isDriven()) {
                ticking.add(actor);
            }
        }
        ticking.sort(Comparator.comparingLong(actor -> actor.beginOrder));
        live.forEach(actor -> actor.handle.noteValues());
    }

    private SlotTable slotsOf(long id) {
        return ActorId.isPrivate(id) ? privates : shared;
    }
}
