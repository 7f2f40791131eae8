package io.throng.engine.internal.persistence;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.counters.Counters;
import io.throng.base.internal.text.Escapes;
import io.throng.engine.internal.actors.ActorTable;
import io.throng.engine.internal.actors.ServerActor;
import io.throng.engine.internal.counters.EngineCounter;
import io.throng.engine.internal.journal.Journal;
import io.throng.engine.internal.journal.Schema;
import io.throng.engine.internal.journal.WorldImage;
import io.throng.engine.internal.players.Bans;
import io.throng.model.MorpheusActor;
import io.throng.model.internal.hosting.ActorClass;
import io.throng.model.internal.hosting.ActorClasses;
import io.throng.model.internal.types.ActorValues;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Saves and restores actors under names that stay the same across runs, and holds the saved values of actors that are
 * not in the world now. A name is {@code state} for the game state, {@code level/NAME} for a start-up actor, or
 * {@code key/TYPE/KEY} for an actor that was spawned with a key.
 */
public final class Persistence {
    private static final Logger LOG = LoggerFactory.getLogger(Persistence.class);
    private static final int MAX_KEY_LENGTH = 256;
    private static final int MAX_REPORTS = 200;

    private record Named(ServerActor actor, PersistentType type, List<SavedValue> setAside) {
        SavedActor capture() {
            return new SavedActor(type.capture(actor, setAside));
        }
    }

    private final String worldName;
    private final ActorClasses classes;
    private final ActorTable actors;
    private final Bans bans;
    private final SavedJournal journal;
    private final Counters counters;
    private final Map<Integer, PersistentType> types = new HashMap<>();
    private final Map<String, Named> live = new HashMap<>();
    private final Map<ServerActor, String> names = new HashMap<>();
    private final Map<String, SavedActor> absent = new LinkedHashMap<>();
    private final Set<String> reported = new HashSet<>();

    public Persistence(
            String worldName, ActorClasses classes, ActorTable actors, Bans bans, Journal changes, Counters counters) {
        journal = new SavedJournal(changes);
        this.worldName = worldName;
        this.classes = classes;
        this.actors = actors;
        this.bans = bans;
        this.counters = counters;
        actors.beforeDestroying(this::onDestroying);
    }

    /** Call this before the world starts. */
    public void restore(Checkpoint checkpoint) {
        checkpoint.bans().forEach(bans::add);
        absent.putAll(checkpoint.actors());
    }

    /** Copies the values to be kept. Sorting and encoding are left to whichever thread calls the supplier. */
    public Supplier<Checkpoint> capture() {
        Map<String, String> banned = bans.capture();
        List<Map.Entry<String, SavedActor>> copies = new ArrayList<>(absent.size() + live.size());
        absent.forEach((name, values) -> copies.add(Map.entry(name, values)));
        live.forEach((name, named) -> copies.add(Map.entry(name, named.capture())));
        return () -> {
            // Sorted, so that the same world gives the same bytes.
            Map<String, SavedActor> sorted = new TreeMap<>();
            copies.forEach(copy -> sorted.put(copy.getKey(), copy.getValue()));
            return new Checkpoint(worldName, banned, sorted);
        };
    }

    public boolean hasPersistentProperties() {
        return classes.all().stream().anyMatch(actorClass -> !typeOf(actorClass).isEmpty());
    }

    /** Whether the bans have changed since the last {@link #capture}. */
    public boolean haveBansChanged() {
        return bans.hasChanged();
    }

    public MorpheusActor nameGameState(MorpheusActor state) {
        name("state", requireNonNull(actors.findLive(state.id())));
        return state;
    }

    public void nameStartupActor(String startupName, ServerActor actor) {
        name("level/" + startupName, actor);
    }

    /** Wraps the game's set-up of an actor. After that set-up, the actor gets its key and any values saved under the key. */
    public <T extends MorpheusActor> Consumer<T> keyed(ActorClass actorClass, String key, Consumer<? super T> setUp) {
        checkKey(actorClass, key);
        return actor -> {
            setUp.accept(actor);
            ServerActor survivor = actors.findLive(actor.id());
            if (survivor != null) {
                // The key is checked again, since the set-up may have spawned another actor with it.
                name(checkKey(actorClass, key), survivor);
            }
        };
    }

    /** Returns the persistent name for a key. Throws if the key is invalid or a live actor has it. */
    private String checkKey(ActorClass actorClass, String key) {
        String name = prefix(actorClass) + requireNonNull(key, "key");
        if (typeOf(actorClass).isEmpty()) {
            throw new IllegalArgumentException(
                    actorClass.type().name() + " has nothing to keep under a key; mark a property persistent()");
        }
        if (key.isEmpty() || key.length() > MAX_KEY_LENGTH) {
            throw new IllegalArgumentException(
                    "the key has " + key.length() + " characters; use 1 to " + MAX_KEY_LENGTH);
        }
        if (live.containsKey(name)) {
            throw new IllegalStateException(
                    live.get(name).actor.actor + " already has the key '" + key + "'; destroy it, or use another");
        }
        return name;
    }

    /**
     * Restores the values saved under this name to an actor that is being set up, and saves the actor under that name
     * from now on.
     */
    private void name(String name, ServerActor actor) {
        PersistentType type = typeOf(actor.actorClass);
        // A restored actor already has its name, unless only the new build makes it persistent.
        if ((type.isEmpty() && !absent.containsKey(name)) || names.containsKey(actor)) {
            return;
        }
        SavedActor saved = absent.get(name);
        List<SavedValue> setAside = saved == null
                ? List.of()
                : type.restore(actor, saved.values(), (change, isSetAside) -> report(name, change, isSetAside));
        absent.remove(name);
        live.put(name, new Named(actor, type, setAside));
        names.put(actor, name);
        journal.write(name, actor.id(), () -> setAside);
    }

    /** Call it when the journal has opened. */
    public void writeAll() {
        absent.forEach((name, saved) -> journal.write(name, 0, saved::values));
        live.forEach((name, named) -> journal.write(name, named.actor.id(), named::setAside));
    }

    /** Takes over the names and saved values in a world's image. The result must be shown each actor as that is restored. */
    public Restorer restore(WorldImage image) {
        Map<Long, SavedJournal.Entry> byActor = new HashMap<>();
        for (SavedJournal.Entry entry : SavedJournal.read(image)) {
            if (entry.actorId() == 0) {
                absent.put(entry.name(), new SavedActor(entry.values()));
            } else {
                byActor.put(entry.actorId(), entry);
            }
        }
        return (actor, oldType, old) -> {
            SavedJournal.Entry entry = byActor.isEmpty() ? null : byActor.get(actor.id());
            if (entry != null) {
                PersistentType type = typeOf(actor.actorClass);
                List<SavedValue> setAside = new ArrayList<>(type.noLongerPersistent(actor, oldType.persistent(), old));
                setAside.addAll(entry.values().get());
                live.put(entry.name(), new Named(actor, type, setAside));
                names.put(actor, entry.name());
            }
        };
    }

    /** Gives restored actors their persistent names. */
    public interface Restorer {
        /** @param old the actor's values, in each of its old type's layouts */
        void onValues(ServerActor actor, Schema.Type oldType, List<ActorValues> old);
    }

    public List<String> keys(ActorClass actorClass) {
        String prefix = prefix(actorClass);
        return new ArrayList<>(Stream.concat(absent.keySet().stream(), live.keySet().stream())
                .filter(name -> name.startsWith(prefix))
                .map(name -> name.substring(prefix.length()))
                .sorted()
                .toList());
    }

    public void forget(ActorClass actorClass, String key) {
        String name = prefix(actorClass) + requireNonNull(key, "key");
        absent.remove(name);
        journal.remove(name);
        Named named = live.remove(name);
        if (named != null) {
            names.remove(named.actor);
        }
    }

    private void onDestroying(ServerActor actor) {
        String name = names.isEmpty() ? null : names.remove(actor);
        if (name != null) {
            SavedActor saved = requireNonNull(live.remove(name)).capture();
            absent.put(name, saved);
            journal.write(name, 0, saved::values);
        }
    }

    private void report(String name, String change, boolean isSetAside) {
        counters.add(isSetAside ? EngineCounter.SAVED_VALUES_SET_ASIDE : EngineCounter.SAVED_VALUES_CONVERTED);
        if (reported.size() < MAX_REPORTS && reported.add(change)) {
            LOG.warn("Restoring {}: {}", Escapes.line(name), Escapes.line(change));
        }
    }

    private PersistentType typeOf(ActorClass actorClass) {
        return types.computeIfAbsent(actorClass.id(), unused -> new PersistentType(actorClass));
    }

    private static String prefix(ActorClass actorClass) {
        return "key/" + actorClass.type().name() + "/";
    }
}
