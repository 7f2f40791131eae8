package io.throng.client.internal.replica;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.MalformedException;
import io.throng.base.internal.memory.Prefetch;
import io.throng.model.Level;
import io.throng.model.internal.messages.Roles;
import io.throng.model.internal.patches.TypeMigration;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.types.ActorValues;
import io.throng.model.internal.types.Levels;
import io.throng.model.internal.types.WorldDescription;
import io.throng.model.internal.values.ActorId;
import io.throng.protocol.internal.codes.Codebook;
import io.throng.protocol.internal.events.EventReader;
import io.throng.protocol.internal.events.Events;
import io.throng.protocol.internal.state.ActorCodec;
import io.throng.protocol.internal.state.ActorCodecs;
import io.throng.protocol.internal.state.PageVersion;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The client's copy of every actor. Each level is decoded separately, and an actor shows the values of only the level
 * that it is held at. After a change of level, the old values stay until the new level has values at least as recent.
 */
public final class Replica {
    /** Hears of actors coming and going. */
    public interface Listener {
        void onSpawn(ReplicaActor actor);

        void onDestroy(ReplicaActor actor);

        /**
         * Gives the client's {@link Roles} for a private or departed actor. A shared actor's come through {@link
         * Replica#onRole}.
         */
        default void onRoleKnown(ReplicaActor actor, int roles) {}
    }

    public final DirectActors direct;

    private WorldDescription world;
    private final Listener listener;
    private ActorCodec[] backgroundCodecs;
    private ActorCodecs codecs;

    private final ReplicaStats stats = new ReplicaStats();
    private final ActorSlots<ReplicaActor> slots = new ActorSlots<>(ReplicaActor::id);
    private EventReader events;
    private PageDecoder pages;
    private BlockDecoder midground;
    private BlockDecoder foreground;

    /**
     * Non-null until a gateway has sent its whole roster. That includes the first roster, because a client may change
     * gateways before any has welcomed it.
     */
    private @Nullable StaleActors stale = new StaleActors(List.of());

    /** The channels that this tick's events close. An actor that they also destroy ends play at the level where it was held. */
    private final List<Channel> closed = new ArrayList<>();

    private boolean isForegroundOnly;
    private int connectionId;
    private int eventTick;

    public Replica(WorldDescription world, Listener listener) {
        this.listener = listener;
        direct = new DirectActors(this, listener);
        describe(world);
        resetDecoders();
    }

    /** Hears of each actor that has been given the server's new type. */
    public interface Retyping {
        /** @param copied the new type's properties that have kept their values */
        void onRetyped(ReplicaActor actor, TypeMigration migration, BitSet copied);
    }

    public WorldDescription description() {
        return world;
    }

    public ReplicaStats stats() {
        return stats;
    }

    public @Nullable ReplicaActor at(int slot) {
        return slots.at(slot);
    }

    @Nullable
    ReplicaActor find(long id) {
        return slots.find(id);
    }

    public Stream<ReplicaActor> actors() {
        return slots.all().stream();
    }

    /** The client's connection id, or 0 until the client holds every actor. */
    public int connectionId() {
        return connectionId;
    }

    /** For a light bot: from now on it acknowledges the midground and the background without decoding them. */
    public void decodeOnlyForeground() {
        isForegroundOnly = true;
    }

    public void onJoined(int id) {
        connectionId = id;
    }

    /** Keeps the actors, but moves them all to the background until the new gateway opens its own channels. */
    public void onNewGateway() {
        stale = new StaleActors(slots.all());
        resetDecoders();
        for (ReplicaActor actor : stale.unseen) {
            if (actor.level() != Level.BACKGROUND) {
                setChannel(actor, Level.MIDGROUND, null);
                setChannel(actor, Level.FOREGROUND, null);
            }
        }
    }

    /**
     * Moves every actor to the type of the same name in a new description. Call it after {@link #onNewGateway}. Returns the actors
     * whose types the server no longer has, which the caller must {@link #remove}.
     */
    public List<ReplicaActor> retype(WorldDescription next, Retyping retyping) {
        List<String> names = next.types().stream().map(ActorType::name).toList();
        int[] typeIds = world.types().stream()
                .mapToInt(type -> names.indexOf(type.name()))
                .toArray();
        Map<Integer, TypeMigration> migrations = new HashMap<>();
        List<ReplicaActor> orphans = new ArrayList<>();
        for (ReplicaActor actor : slots.all()) {
            int type = typeIds[actor.typeId()];
            if (type < 0) {
                orphans.add(actor);
                continue;
            }
            TypeMigration migration = migrations.computeIfAbsent(
                    type,
                    unused ->
                            new TypeMigration(actor.values().type, next.types().get(type)));
            int counted = ActorId.isPrivate(actor.id()) ? 0 : 1;
            stats.countHeld(actor, -counted);
            BitSet copied = actor.retype(type, migration);
            stats.countHeld(actor, counted);
            giveRide(actor);
            retyping.onRetyped(actor, migration, copied);
        }
        describe(next);
        resetDecoders();
        return orphans;
    }

    public void remove(ReplicaActor actor) {
        if (ActorId.isPrivate(actor.id())) {
            listener.onDestroy(actor);
            slots.remove(actor.id());
        } else {
            destroy(actor);
        }
    }

    public ReplicaActor onRole(long actorId, boolean isOwner) {
        ReplicaActor actor = occupant(ActorId.slot(actorId));
        actor.setOwned(isOwner);
        if (stale != null) {
            stale.owned.remove(actor);
        }
        return actor;
    }

    /** A gateway's first tick names every actor that the client owns, so the client no longer owns any that it left out. */
    public void onRolesEnd() {
        if (stale != null) {
            stale.owned.forEach(actor -> actor.setOwned(false));
            stale.owned.clear();
        }
    }

    /** Any actor that the new gateway has not spawned was destroyed while the client changed gateways. */
    public void onRosterEnd() {
        if (stale != null) {
            List.copyOf(stale.unseen).forEach(this::destroy);
            stale = null;
        }
    }

    public void onTickEnd() {
        for (Channel channel : closed) {
            if (channel.actor.equals(slots.find(channel.actor.id()))) {
                leave(channel);
            }
        }
        closed.clear();
        direct.onTickEnd();
    }

    /** Visits the actors in the foreground. The cost does not depend on the number of other actors. */
    public void forEachInForeground(Consumer<ReplicaActor> action) {
        foreground.forEachOpen(channel -> action.accept(channel.actor));
    }

    public void onEvent(int kind, int tick, BitReader event) {
        stats.eventBytes += event.remainingBits() / 8;
        eventTick = tick;
        if (!isForegroundOnly || !isMidgroundChange(kind, event)) {
            events.read(kind, event);
        }
    }

    /** Returns false if the bunch came too late to decode. */
    public boolean onState(Level level, int tick, BitReader bunch) {
        stats.bytes[Levels.index(level)] += bunch.remainingBits() / 8;
        return switch (level) {
            case FOREGROUND -> foreground.read(tick, bunch);
            case MIDGROUND -> isForegroundOnly || midground.read(tick, bunch);
            case BACKGROUND -> isForegroundOnly || pages.read(tick, bunch);
        };
    }

    /**
     * Stores a codebook from the bulk stream, whose kind has been read. {@code tick} is the newest that the client has
     * heard of.
     */
    public void onCodebook(int tick, BitReader bunch) {
        stats.eventBytes += bunch.remainingBits() / 8;
        Level level = Levels.read(bunch);
        int place = bunch.readInt(6);
        (level == Level.BACKGROUND ? pages.books : channels(level).books).put(place, new Codebook(bunch), tick);
    }

    /** A list of channels that open or close starts with its level. */
    private static boolean isMidgroundChange(int kind, BitReader event) {
        return (kind == Events.OPENS || kind == Events.CLOSES) && (event.peek() & 3) == Levels.index(Level.MIDGROUND);
    }

    private void describe(WorldDescription description) {
        world = description;
        codecs = new ActorCodecs(description);
        backgroundCodecs = codecs.of(Level.BACKGROUND);
    }

    private void resetDecoders() {
        events = new EventReader(codecs, new EventListener());
        pages = new PageDecoder(codecs, this::onPage);
        midground = new BlockDecoder(codecs, Level.MIDGROUND, stats);
        foreground = new BlockDecoder(codecs, Level.FOREGROUND, stats);
    }

    ReplicaActor create(long id, int type) {
        ReplicaActor previous = at(ActorId.slot(id));
        if (previous != null && (stale == null || !stale.unseen.contains(previous))) {
            throw new MalformedException("slot " + ActorId.slot(id) + " is spawned into twice");
        }
        if (previous != null) {
            destroy(previous);
        }
        ReplicaActor actor = add(id, type);
        stats.countHeld(actor, 1);
        return actor;
    }

    ReplicaActor add(long id, int type) {
        var actor = new ReplicaActor(id, type, world.types().get(type));
        giveRide(actor);
        slots.add(actor);
        return actor;
    }

    private void giveRide(ReplicaActor actor) {
        if (actor.values().type.parentField() < 0) {
            actor.ride = null;
        } else if (actor.ride == null) {
            actor.ride = new Ride(actor, slots, world.settings().metresPerUnit());
        }
    }

    private void destroy(ReplicaActor actor) {
        listener.onDestroy(actor);
        if (actor.ride != null) {
            actor.ride.onDestroy();
        }
        stats.countHeld(actor, -1);
        slots.remove(actor.id());
        if (stale != null) {
            stale.unseen.remove(actor);
        }
    }

    private void onPage(int page, PageVersion version) {
        long prefetched = 0;
        for (int i = 0; i < PageVersion.SLOTS; i++) {
            ReplicaActor actor = at(page * PageVersion.SLOTS + i);
            prefetched += actor == null ? 0 : actor.prefetch();
        }
        Prefetch.keep(prefetched);
        for (int i = 0; i < PageVersion.SLOTS; i++) {
            ReplicaActor actor = at(page * PageVersion.SLOTS + i);
            if (actor != null && actor.level() == Level.BACKGROUND && showPage(actor, version)) {
                stats.onUpdate(backgroundCodecs[actor.typeId()], Level.BACKGROUND);
            }
        }
    }

    private boolean showPage(ReplicaActor actor, @Nullable PageVersion version) {
        int i = ActorId.slot(actor.id()) % PageVersion.SLOTS;
        if (version == null
                || version.generations[i] != ActorId.generation(actor.id())
                || actor.tick() > version.tick) {
            return false;
        }
        actor.show(backgroundCodecs[actor.typeId()], version.tick, version.fields, i * version.stride);
        return true;
    }

    /** Shows the newest row of the actor's level. That row may have arrived before the event that set the level. */
    private void showLevel(ReplicaActor actor) {
        Channel channel = actor.foreground != null ? actor.foreground : actor.midground;
        if (channel == null) {
            showPage(actor, pages.newest(ActorId.slot(actor.id()) / PageVersion.SLOTS));
        } else {
            channel.show();
        }
    }

    private void setChannel(ReplicaActor actor, Level level, @Nullable Channel channel) {
        stats.countHeld(actor, -1);
        if (level == Level.FOREGROUND) {
            actor.foreground = channel;
        } else {
            actor.midground = channel;
        }
        stats.countHeld(actor, 1);
        actor.onLevel();
        showLevel(actor);
        actor.touch();
    }

    /** Takes an actor off a channel that has closed. */
    private void leave(Channel channel) {
        if (channel.equals(channel.actor.foreground)) {
            setChannel(channel.actor, Level.FOREGROUND, null);
        } else if (channel.equals(channel.actor.midground)) {
            setChannel(channel.actor, Level.MIDGROUND, null);
        }
    }

    private ReplicaActor occupant(int slot) {
        ReplicaActor actor = at(slot);
        if (actor == null) {
            throw new MalformedException("slot " + slot + " is empty");
        }
        return actor;
    }

    private BlockDecoder channels(Level level) {
        return level == Level.FOREGROUND ? foreground : midground;
    }

    private final class EventListener implements EventReader.Listener {
        @Override
        public int typeOf(int slot) {
            return occupant(slot).typeId();
        }

        @Override
        public void onSpawn(int slot, int generation, int type, int[] row) {
            ReplicaActor held = slots.find(ActorId.of(slot, generation));
            // A spawn may repeat: the roster includes the actors that a joiner was sent first, and a tick spawns again
            // the actors that it destroys.
            if (held != null && (stale == null || !stale.unseen.remove(held))) {
                if (held.typeId() == type && held.level() == Level.BACKGROUND) {
                    held.show(backgroundCodecs[type], eventTick, row, 0);
                }
                return;
            }
            ReplicaActor actor = held == null ? create(ActorId.of(slot, generation), type) : held;
            if (actor.typeId() != type) {
                throw new MalformedException("an actor has changed its type");
            }
            actor.show(backgroundCodecs[type], eventTick, row, 0);
            showLevel(actor);
            if (held == null) {
                listener.onSpawn(actor);
            }
        }

        @Override
        public void onOpen(Level level, int channel, int slot, int[] row) {
            ReplicaActor actor = occupant(slot);
            if (channels(level).isOpen(channel)) {
                Channel taken = channels(level).get(channel);
                taken.isOpen = false;
                leave(taken);
            }
            setChannel(actor, level, channels(level).open(channel, actor, eventTick, row));
        }

        @Override
        public void onBlob(int foregroundChannel, int index, byte[] value) {
            foreground.get(foregroundChannel).actor.setBlob(index, value);
        }

        @Override
        public void onString(int slot, int index, byte[] value) {
            occupant(slot).setBlob(index, value);
        }

        @Override
        public void onArray(int foregroundChannel, int index, BitReader patch) {
            ReplicaActor actor = foreground.get(foregroundChannel).actor;
            ActorValues values = actor.values();
            BitReader.below(index, values.arrays.length, "an array");
            values.type.patches(index).apply(patch, values.arrays[index]);
            actor.touch();
        }

        @Override
        public void onClose(Level level, int index) {
            Channel channel = channels(level).get(index);
            channel.isOpen = false;
            closed.add(channel);
        }

        @Override
        public void onDestroy(int slot) {
            destroy(occupant(slot));
        }
    }
}
