package io.throng.engine.internal.world;

import io.throng.engine.internal.level.StartupActor;
import io.throng.engine.internal.level.Sublevel;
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
final class Sublevels {
    final StartupIndex index = new StartupIndex();

    private record Loaded(ServerActor manifest, Manifest names, List<ServerActor> actors) {}

    private final GameWorld world;
    private final ActorClass manifestClass;
    private final Map<String, Sublevel> byName = new LinkedHashMap<>();
    private final Map<String, Loaded> loaded = new HashMap<>();

    Sublevels(GameWorld world, ActorClasses classes, List<Sublevel> all) {
        this.world = world;
        manifestClass = classes.get(Manifest.class);
        all.forEach(sublevel -> byName.put(sublevel.name(), sublevel));
    }

    void start() {
        byName.values().stream().filter(Sublevel::isLoadedAtStart).forEach(this::spawn);
    }

    List<String> names() {
        return byName.keySet().stream().filter(name -> !name.isEmpty()).toList();
    }

    void load(String name) {
        spawn(named(name));
    }

    void unload(String name) {
        Loaded gone = loaded.remove(named(name).name());
        if (gone != null) {
            gone.actors.forEach(world.actors::destroy);
            index.remove(gone.names);
            world.actors.destroy(gone.manifest);
        }
    }

    private Sublevel named(String name) {
        world.guard.checkThread();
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
        ServerActor manifest = world.actors.construct(manifestClass, null);
        Manifest names = (Manifest) manifest.actor;
        names.sublevel.set(sublevel.name());
        List<ServerActor> actors = new ArrayList<>();
        for (StartupActor placed : sublevel.actors()) {
            ServerActor actor = world.actors.construct(placed.actorClass(), null);
            actors.add(actor);
            names.entries.add(new Manifest.Entry(placed.name(), actor.id()));
        }
        index.add(names);
        loaded.put(sublevel.name(), new Loaded(manifest, names, actors));
        for (int i = 0; i < actors.size(); i++) {
            StartupActor placed = sublevel.actors().get(i);
            ServerActor actor = actors.get(i);
            placed.setValues(
                    actor.values, name -> find(name).map(MorpheusActor::id).orElse(0L));
            placed.owner().flatMap(this::find).ifPresent(actor.actor::setOwner);
            world.persistence.nameStartupActor(placed.name(), actor);
        }
        world.actors.begin(manifest);
        actors.forEach(world.actors::begin);
    }

    private Optional<MorpheusActor> find(String name) {
        return index.find(world, name, MorpheusActor.class);
    }
}
