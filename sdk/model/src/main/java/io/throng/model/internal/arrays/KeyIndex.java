package io.throng.model.internal.arrays;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds a map's encoded entry by its key, and the entry's position among the map's {@link Elements}. New keys go at the end. */
public final class KeyIndex<K> {
    /** A position shifts when an earlier entry is removed, so an entry has a serial instead, which a binary search turns into one. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Entry(long serial, byte[] encoded) {}

    private final Map<K, Entry> byKey = new LinkedHashMap<>();
    private final List<Long> serials = new ArrayList<>();
    private long lastSerial;

    public int size() {
        return byKey.size();
    }

    public byte @Nullable [] get(K key) {
        Entry entry = byKey.get(key);
        return entry == null ? null : entry.encoded;
    }

    /** Returns -1 if there is no such key. */
    public int positionOf(K key) {
        Entry entry = byKey.get(key);
        return entry == null ? -1 : Collections.binarySearch(serials, entry.serial);
    }

    public void put(K key, byte[] encoded) {
        Entry old = byKey.get(key);
        if (old == null) {
            skip();
        }
        byKey.put(key, new Entry(old == null ? lastSerial : old.serial, encoded));
    }

    /** Leaves a position for an entry whose key this version of the game does not know. */
    public void skip() {
        serials.add(++lastSerial);
    }

    /** The map must have the key. */
    public void remove(K key) {
        serials.remove(positionOf(key));
        byKey.remove(key);
    }

    public List<K> keys() {
        return List.copyOf(byKey.keySet());
    }

    /** The key at each position, or null at one that was skipped. */
    public List<@Nullable K> keysByPosition() {
        List<@Nullable K> keys = new ArrayList<>(Collections.nCopies(serials.size(), null));
        byKey.keySet().forEach(key -> keys.set(positionOf(key), key));
        return keys;
    }

    /** A new map of the encoded entries, in order. */
    public Map<K, byte[]> entries() {
        Map<K, byte[]> entries = new LinkedHashMap<>();
        byKey.forEach((key, entry) -> entries.put(key, entry.encoded));
        return entries;
    }
}
