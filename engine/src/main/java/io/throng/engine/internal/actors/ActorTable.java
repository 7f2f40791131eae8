package io.throng.engine.internal.actors;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.counters.Counters;
import io.throng.engine.internal.clock.WorldClock;
import io.throng.model.Connection;
import io.throng.model.MorpheusActor;
import io.throng.model.Vector3;
import io.throng.model.internal.hosting.ActorClass;
import io.throng.model.internal.messages.MoveTime;
import io.throng.model.internal.values.ActorId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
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

    public ActorTable(
            WorldClock clock,
            double metresPerUnit,
            int maxBoosted,
            Factory factory,
            ActorListener listener,
            Counters counters) {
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
        SlotTable slots = actorClass.type().isPrivate() ? privates : shared;
        ServerActor made = factory.create(slots.nextId(), actorClass, actor, authority);
        for (int property = 0; property < actorClass.type().properties().size(); property++) {
            made.handle.bind(property, made.values, property);
            made.handle.initialise(property);
        }
        slots.add(made);
        listener.onSpawned(made);
        nearby.onMoved(made);
        if (authority != null) {
            byAuthority
                    .computeIfAbsent(authority, unused -> new LinkedHashSet<>())
                    .add(made);
        }
        return made;
    }

    public void begin(ServerActor actor) {
        if (actor.isAlive()) {
            actor.stage = ServerActor.Stage.PLAYING;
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
    }

    /** See {@link ActorListener#onMoved}. */
    public void onMoved(ServerActor actor, MoveTime time) {
        listener.onMoved(actor, time);
        nearby.onMoved(actor);
    }

    /** See {@link ActorListener#onReplaced}. */
    public void onReplaced(ServerActor actor) {
        listener.onReplaced(actor);
        nearby.onMoved(actor);
    }

    public void setOwner(ServerActor actor, @Nullable ServerActor owner) {
        actor.ownership.setOwner(owner == null ? null : owner.ownership, clock.nextTick(), listener);
    }

    /** A rider's pose would give its parent away, so hiding an actor detaches its riders. */
    public void setHidden(ServerActor actor, boolean isHidden) {
        if (actor.isHidden != isHidden) {
            actor.isHidden = isHidden;
            rides.detachRidersOf(actor);
            listener.onHidden(actor);
        }
    }

    /** Runs the actors' tick hooks and drives. */
    public void tick(double seconds) {
        if (hasDeadTickers) {
            ticking.removeIf(actor -> !actor.isAlive());
            hasDeadTickers = false;
        }
        for (int i = 0, count = ticking.size(); i < count; i++) {
            if (ticking.get(i).isAlive()) {
                ticking.get(i).handle.tick(seconds);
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
        actor.ownership.dissolve(clock.nextTick(), listener);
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
        shared.freeSlots();
        privates.freeSlots();
    }

    public @Nullable ServerActor findLive(long id) {
        return slotsOf(id).findLive(id);
    }

    public int liveCount() {
        return shared.liveCount() + privates.liveCount();
    }

    public Stream<ServerActor> live() {
        return Stream.concat(shared.all(), privates.all()).filter(ServerActor::isAlive);
    }

    /** The actors that a client has authority over, oldest first. The set is a live view, so copy it before destroying any. */
    public Set<ServerActor> authoredBy(Connection client) {
        return byAuthority.getOrDefault(client, Set.of());
    }

    /** The shared actor in this slot, even if it has been destroyed and only keeps its slot. */
    public @Nullable ServerActor sharedAt(int slot) {
        return shared.at(slot);
    }

    /** Every shared actor that has a slot, live or destroyed, in slot order. */
    public Stream<ServerActor> allShared() {
        return shared.all();
    }

    /** The live actors of a class that are within a distance of a point, nearest first. */
    public <T extends MorpheusActor> List<T> near(Vector3 point, double metres, Class<T> type) {
        return nearby.near(point, metres, type);
    }

    /** The live actors of a class that are in the box between two opposite corners, in order of id. */
    public <T extends MorpheusActor> List<T> inBox(Vector3 corner, Vector3 opposite, Class<T> type) {
        return nearby.inBox(corner, opposite, type);
    }

    private SlotTable slotsOf(long id) {
        return ActorId.isPrivate(id) ? privates : shared;
    }
}
