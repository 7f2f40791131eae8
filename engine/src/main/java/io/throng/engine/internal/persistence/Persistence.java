package io.throng.engine.internal.persistence;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.counters.Counters;
import io.throng.base.internal.text.Escapes;
import io.throng.engine.internal.actors.ActorTable;
import io.throng.engine.internal.actors.ServerActor;
import io.throng.engine.internal.counters.EngineCounter;
import io.throng.engine.internal.players.Bans;
import io.throng.model.MorpheusActor;
import io.throng.model.internal.hosting.ActorClass;
import io.throng.model.internal.hosting.ActorClasses;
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

/** Knows actors by the names that they have across runs, and holds the values of those that are not in the world now. */
public final class Persistence {
    private static final Logger LOG = LoggerFactory.getLogger(Persistence.class);
    private static final int MAX_KEY_LENGTH = 256;
    private static final int MAX_REPORTS = 200;

    private record Named(ServerActor actor, PersistentType type, List<SavedValue> setAside) {
        SavedActor capture() {
            return new SavedActor(type.capture(actor.actor, actor.values, setAside));
        }
    }

    private final String worldName;
    private final ActorClasses classes;
    private final ActorTable actors;
    private final Bans bans;
    private final Counters counters;
    private final Map<Integer, PersistentType> types = new HashMap<>();
    private final Map<String, Named> live = new HashMap<>();
    private final Map<ServerActor, String> names = new HashMap<>();
    private final Map<String, SavedActor> absent = new LinkedHashMap<>();
    private final Set<String> reported = new HashSet<>();

    public Persistence(String worldName, ActorClasses classes, ActorTable actors, Bans bans, Counters counters) {
        this.worldName = worldName;
        this.classes = classes;
        this.actors = actors;
        this.bans = bans;
        this.counters = counters;
        actors.beforeDestroying(this::onDestroying);
    }

    /** Before the world starts. */
    public void restore(Checkpoint checkpoint) {
        checkpoint.bans().forEach(bans::add);
        absent.putAll(checkpoint.actors());
    }

    /** Copies what is to be kept. The rest of the work is done by whichever thread asks for the result. */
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

    /** Since the last capture. */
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

    /** A set-up that runs the game's, and then gives the actor its key and what was saved under that. */
    public <T extends MorpheusActor> Consumer<T> keyed(ActorClass actorClass, String key, Consumer<? super T> setUp) {
        checkKey(actorClass, key);
        return actor -> {
            setUp.accept(actor);
            ServerActor survivor = actors.findLive(actor.id());
            if (survivor != null) {
                // Checked again, since the set-up may have spawned others.
                name(checkKey(actorClass, key), survivor);
            }
        };
    }

    /** Returns the name that this key gives, which no live actor has. */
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

    /** Restores what was saved under this name to an actor that is being set up, and saves it there from now on. */
    private void name(String name, ServerActor actor) {
        PersistentType type = typeOf(actor.actorClass);
        if (type.isEmpty() && !absent.containsKey(name)) {
            return;
        }
        SavedActor saved = absent.get(name);
        List<SavedValue> setAside = saved == null
                ? List.of()
                : type.restore(
                        actor.actor,
                        actor.values,
                        saved.values(),
                        (change, isSetAside) -> report(name, change, isSetAside));
        absent.remove(name);
        live.put(name, new Named(actor, type, setAside));
        names.put(actor, name);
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
        Named named = live.remove(name);
        if (named != null) {
            names.remove(named.actor);
        }
    }

    private void onDestroying(ServerActor actor) {
        String name = names.isEmpty() ? null : names.remove(actor);
        if (name != null) {
            absent.put(name, requireNonNull(live.remove(name)).capture());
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
