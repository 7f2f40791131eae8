package io.throng.engine.internal.persistence;

import io.throng.base.internal.bits.BitReader;
import io.throng.engine.internal.journal.Journal;
import io.throng.engine.internal.journal.Section;
import io.throng.engine.internal.journal.WorldImage;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The journal's records of persistent names. A live actor's own values are in its row, so its record has only those that are set aside. */
final class SavedJournal {
    /**
     * @param actorId 0 if no live actor has the name
     * @param values parses the values, on whichever thread needs them
     */
    record Entry(String name, long actorId, Supplier<List<SavedValue>> values) {}

    private final Journal journal;

    SavedJournal(Journal journal) {
        this.journal = journal;
    }

    static List<Entry> read(WorldImage image) {
        List<Entry> entries = new ArrayList<>();
        for (String name : image.keys(Section.SAVED)) {
            byte[] record = image.parts(Section.SAVED, name).get(0);
            entries.add(new Entry(name, new BitReader().wrap(record).readLong(), () -> readValues(record)));
        }
        return entries;
    }

    /** {@code values} is asked only if the journal is open. */
    void write(String name, long actorId, Supplier<List<SavedValue>> values) {
        journal.put(Section.SAVED, name, out -> {
            out.writeLong(actorId);
            Journal.writeList(out, values.get(), saved -> {
                out.writeString(saved.property());
                out.writeString(saved.type());
                out.writeString(CheckpointFormat.print(saved.value()));
            });
        });
    }

    void remove(String name) {
        journal.remove(Section.SAVED, name);
    }

    private static List<SavedValue> readValues(byte[] record) {
        var in = new BitReader().wrap(record);
        in.skip(Long.SIZE);
        return Journal.readList(
                in, () -> new SavedValue(in.readString(), in.readString(), CheckpointFormat.parse(in.readString())));
    }
}
