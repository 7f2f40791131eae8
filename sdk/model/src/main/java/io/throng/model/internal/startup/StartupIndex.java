package io.throng.model.internal.startup;

import io.throng.model.MorpheusActor;
import io.throng.model.World;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** What the live manifests say. */
public final class StartupIndex {
    /** With the entries as they were read. Removing one decodes nothing, so it works even if they are broken. */
    private final Map<Manifest, List<Manifest.Entry>> manifests = new LinkedHashMap<>();

    private final Map<String, Long> ids = new HashMap<>();
    private final Map<Long, String> names = new HashMap<>();

    public void add(Manifest manifest) {
        List<Manifest.Entry> entries = List.copyOf(manifest.entries.asList());
        manifests.put(manifest, entries);
        for (Manifest.Entry entry : entries) {
            ids.put(entry.name(), entry.id());
            names.put(entry.id(), entry.name());
        }
    }

    public void remove(Manifest manifest) {
        for (Manifest.Entry entry : Objects.requireNonNullElse(manifests.remove(manifest), List.<Manifest.Entry>of())) {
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
        return manifests.keySet().stream()
                .map(manifest -> manifest.sublevel.get())
                .filter(name -> !name.isEmpty())
                .distinct()
                .sorted()
                .toList();
    }
}
