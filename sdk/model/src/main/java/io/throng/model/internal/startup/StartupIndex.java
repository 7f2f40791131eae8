package io.throng.model.internal.startup;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Looks up start-up actors by name or id, from the live {@link Manifest manifests}. */
public final class StartupIndex {
    /** Each manifest's entries as first decoded, so that removing a manifest cannot fail even if its array is malformed by then. */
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

    /** The id of the start-up actor of this name, or 0. */
    public long idOf(String name) {
        return ids.getOrDefault(name, 0L);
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
