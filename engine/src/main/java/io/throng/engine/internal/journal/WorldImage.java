package io.throng.engine.internal.journal;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.MalformedException;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.values.ActorId;
import java.util.ArrayDeque;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.agrona.collections.Int2ObjectHashMap;

/** A follower's copy of a world, as the records and rows that its {@link Journal} has built. No game code runs to keep it up to date. */
public final class WorldImage {
    /** Each section keeps its records in the order in which they were first written. */
    private final Map<Section, Map<String, ArrayDeque<byte[]>>> sections = new EnumMap<>(Section.class);

    private final Int2ObjectHashMap<int[]> rows = new Int2ObjectHashMap<>();

    /** Applies one tick's changes. */
    public void apply(BitReader in) {
        Journal.Edit[] edits = Journal.Edit.values();
        Section[] kinds = Section.values();
        for (int code = in.readInt(Byte.SIZE); code != 0; code = in.readInt(Byte.SIZE)) {
            Map<String, ArrayDeque<byte[]>> records = records(in.readEnum(kinds, "a section"));
            edit(edits[BitReader.below(code - 1, edits.length, "an edit")], records, Journal.readText(in), in);
        }
        while (in.readBit()) {
            boolean isReset = in.readBit();
            int slot = in.readInt(ActorId.SLOT_BITS);
            if (isReset) {
                rows.put(slot, new int[in.readVarint(4 * ActorType.MAX_FIELDS, "a row's length")]);
            } else {
                applyRow(row(slot), in);
            }
        }
    }

    /** The keys of a section's records, oldest first. */
    public List<String> keys(Section section) {
        return List.copyOf(records(section).keySet());
    }

    /** A record's parts, which are none if there is no such record. */
    public List<byte[]> parts(Section section, Object key) {
        ArrayDeque<byte[]> found = records(section).get(key.toString());
        return found == null ? List.of() : List.copyOf(found);
    }

    /** Reads a record that has one part. */
    public BitReader read(Section section, Object key) {
        ArrayDeque<byte[]> found = records(section).get(key.toString());
        if (found == null) {
            throw new MalformedException("the world's image lacks " + section + " " + key);
        }
        return new BitReader().wrap(found.element());
    }

    /** Reads each record of a section whose records have one part, oldest first. */
    public void forEach(Section section, BiConsumer<String, BitReader> reader) {
        records(section).forEach((key, parts) -> reader.accept(key, new BitReader().wrap(parts.element())));
    }

    /** Do not change the result. */
    public int[] row(int slot) {
        int[] found = rows.get(slot);
        if (found == null) {
            throw new MalformedException("the world's image lacks the row of slot " + slot);
        }
        return found;
    }

    private Map<String, ArrayDeque<byte[]>> records(Section section) {
        return sections.computeIfAbsent(section, unused -> new LinkedHashMap<>());
    }

    private static void edit(Journal.Edit edit, Map<String, ArrayDeque<byte[]>> records, String key, BitReader in) {
        ArrayDeque<byte[]> parts = records.computeIfAbsent(key, unused -> new ArrayDeque<>(1));
        switch (edit) {
            case PUT -> {
                parts.clear();
                parts.add(in.readBlob());
            }
            case APPEND -> parts.add(in.readBlob());
            case DROP_FIRST -> {
                for (int count = in.readVarint(parts.size() + 1, "a count of parts"); count > 0; count--) {
                    parts.remove();
                }
            }
            case REMOVE -> parts.clear();
        }
        if (parts.isEmpty()) {
            records.remove(key);
        }
    }

    private static void applyRow(int[] row, BitReader in) {
        for (int i = 0; i < row.length; ) {
            int unchanged = Math.min(Math.min(row.length - i, Integer.SIZE), Long.numberOfTrailingZeros(in.peek()));
            in.skip(unchanged);
            i += unchanged;
            if (i < row.length && unchanged < Integer.SIZE) {
                int zigzag = in.readInt(in.readInt(2) == 0b01 ? Journal.SHORT_BITS : Integer.SIZE);
                row[i++] += zigzag >>> 1 ^ -(zigzag & 1);
            }
        }
    }
}
