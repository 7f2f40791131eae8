package io.throng.simulator.internal.game;

import io.throng.model.MapProperty;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A map that is edited in place. Its value is the list of its entries, so that their order is checked too. */
final class MapVariable<K, V> extends Variable {
    static final int MAX_ENTRIES = 12;

    private final MapProperty<K, V> map;
    private final Function<Supply, K> keys;
    private final Function<Supply, V> values;

    MapVariable(String name, MapProperty<K, V> map, Function<Supply, K> keys, Function<Supply, V> values) {
        super(name, map, List.of());
        this.map = map;
        this.keys = keys;
        this.values = values;
    }

    @Override
    public Object read() {
        return entriesOf(map.toMap());
    }

    @Override
    @SuppressWarnings("unchecked") // The last value is one of this variable's.
    public Object write(Supply supply, Object last) {
        Map<K, V> meant = new LinkedHashMap<>();
        ((List<Map.Entry<K, V>>) last).forEach(entry -> meant.put(entry.getKey(), entry.getValue()));
        boolean isWhole = supply.random.nextInt(5) == 0;
        for (int edits = supply.random.nextInt(1, 4); edits > 0; edits--) {
            boolean isNew = meant.isEmpty() || (meant.size() < MAX_ENTRIES && supply.random.nextBoolean());
            K key = isNew ? keys.apply(supply) : List.copyOf(meant.keySet()).get(supply.random.nextInt(meant.size()));
            boolean removes = !isNew && supply.random.nextBoolean();
            V value = values.apply(supply);
            if (removes) {
                meant.remove(key);
            } else {
                meant.put(key, value);
            }
            if (isWhole) {
                map.setAll(meant);
            } else if (removes) {
                map.remove(key);
            } else {
                map.put(key, value);
            }
        }
        return entriesOf(meant);
    }

    private List<Map.Entry<K, V>> entriesOf(Map<K, V> all) {
        return all.entrySet().stream().map(Map.Entry::copyOf).toList();
    }
}
