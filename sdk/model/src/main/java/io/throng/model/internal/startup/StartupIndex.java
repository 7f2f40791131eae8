package io.throng.model.internal.startup;

import io.throng.model.MorpheusActor;
import io.throng.model.World;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What the live manifests say. */
public final class StartupIndex {
    private final Set<Manifest> manifests = new LinkedHashSet<>();
    private final Map<String, Long> ids = new HashMap<>();
    private final Map<Long, String> names = new HashMap<>();

    public void add(Manifest manifest) {
        manifests.add(manifest);
        for (Manifest.Entry entry : manifest.entries) {
            ids.put(entry.name(), entry.id());
            names.put(entry.id(), entry.name());
        }
    }

    public void remove(Manifest manifest) {
        manifests.remove(manifest);
        for (Manifest.Entry entry : manifest.entries) {
            ids.remove(entry.name(), entry.id());
            names.remove(entry.id());
        }
    }

    public int manifestCount() {
        return manifests.size();
    }

    public <T extends MorpheusActor> Optional<T> find(World world, String name, Class<T> type) {
        return world.find(ids.getOrDefault(name, 0L)).filter(type::isInstance).map(type::cast);
    }

    public Optional<String> nameOf(long actorId) {
        return Optional.ofNullable(names.get(actorId));
    }

    public List<String> sublevels() {
        return manifests.stream()
                .map(manifest -> manifest.sublevel.get())
                .filter(name -> !name.isEmpty())
                .distinct()
                .sorted()
                .toList();
    }
}
