package io.throng.engine.internal.levels;

import io.throng.engine.internal.actors.ActorTable;
import io.throng.engine.internal.actors.ServerActor;
import io.throng.engine.internal.persistence.Persistence;
import io.throng.model.MorpheusActor;
import io.throng.model.internal.hosting.ActorClass;
import io.throng.model.internal.hosting.ActorClasses;
import io.throng.model.internal.startup.Manifest;
import io.throng.model.internal.startup.StartupIndex;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Spawns and destroys the start-up actors of the level and of its sublevels. */
public final class Sublevels {
    public final StartupIndex index = new StartupIndex();

    private record Loaded(ServerActor manifest, Manifest names, List<ServerActor> actors) {}

    private final ActorTable actors;
    private final Persistence persistence;
    private final ActorClass manifestClass;
    private final Map<String, Sublevel> byName = new LinkedHashMap<>();
    private final Map<String, Loaded> loaded = new HashMap<>();

    public Sublevels(List<Sublevel> all, ActorClasses classes, ActorTable actors, Persistence persistence) {
        this.actors = actors;
        this.persistence = persistence;
        manifestClass = classes.get(Manifest.class);
        all.forEach(sublevel -> byName.put(sublevel.name(), sublevel));
    }

    public void start() {
        byName.values().stream().filter(Sublevel::isLoadedAtStart).forEach(this::spawn);
    }

    /** In place of {@link #start}: takes on the sublevels whose manifests are among the actors of another engine's world. */
    public void restore(List<ServerActor> live) {
        for (ServerActor manifest : live) {
            if (manifest.actor instanceof Manifest names) {
                List<ServerActor> placed = new ArrayList<>();
                for (Manifest.Entry entry : names.entries) {
                    ServerActor actor = actors.findLive(entry.id());
                    if (actor != null) {
                        placed.add(actor);
                        persistence.nameStartupActor(entry.name(), actor);
                    }
                }
                index.add(names);
                loaded.put(names.sublevel.get(), new Loaded(manifest, names, placed));
            }
        }
    }

    public List<String> names() {
        return byName.keySet().stream().filter(name -> !name.isEmpty()).toList();
    }

    public void load(String name) {
        spawn(named(name));
    }

    public void unload(String name) {
        // After an upgrade, a loaded sublevel may be one that the new level file lacks.
        Loaded gone = loaded.remove(
                (!name.isEmpty() && loaded.containsKey(name))
                        ? name
                        : named(name).name());
        if (gone != null) {
            gone.actors.forEach(actors::destroy);
            index.remove(gone.names);
            actors.destroy(gone.manifest);
        }
    }

    private Sublevel named(String name) {
        Sublevel found = name.isEmpty() ? null : byName.get(name);
        if (found == null) {
            throw new IllegalArgumentException(
                    "there is no sublevel named '" + name + "'; the level file has " + names());
        }
        return found;
    }

    private void spawn(Sublevel sublevel) {
        if (loaded.containsKey(sublevel.name())) {
            return;
        }
        ServerActor manifest = actors.construct(manifestClass, null);
        Manifest names = (Manifest) manifest.actor;
        names.sublevel.set(sublevel.name());
        List<ServerActor> placedActors = new ArrayList<>();
        for (StartupActor placed : sublevel.actors()) {
            ServerActor actor = actors.construct(placed.actorClass(), null);
            placedActors.add(actor);
            names.entries.add(new Manifest.Entry(placed.name(), actor.id()));
        }
        index.add(names);
        loaded.put(sublevel.name(), new Loaded(manifest, names, placedActors));
        for (int i = 0; i < placedActors.size(); i++) {
            StartupActor placed = sublevel.actors().get(i);
            ServerActor actor = placedActors.get(i);
            placed.setValues(actor, name -> find(name).map(MorpheusActor::id).orElse(0L));
            placed.owner().flatMap(this::find).ifPresent(actor.actor::setOwner);
            persistence.nameStartupActor(placed.name(), actor);
        }
        actors.begin(manifest);
        placedActors.forEach(actors::begin);
    }

    /** The live start-up actor of this name. */
    public Optional<MorpheusActor> find(String name) {
        return Optional.ofNullable(actors.findLive(index.idOf(name))).map(found -> found.actor);
    }
}
