package io.throng.engine.internal.journal;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.link.internal.batch.Batch;
import io.throng.model.internal.values.ActorId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * The changes to a world's state since its last tick, for the engine that follows this one. It is open only while there is such an engine,
 * and each writing method does nothing while it is closed.
 *
 * <p>A <em>record</em> is a list of byte arrays, its <em>parts</em>, under a key. An actor's fixed-size values change far more often than
 * anything else, so they go separately, as the differences between rows of ints.
 */
public final class Journal {
    static final int SHORT_BITS = 10;

    /** What a change does to a record. */
    enum Edit {
        PUT,
        APPEND,
        DROP_FIRST,
        REMOVE
    }

    private BitWriter records = new BitWriter();
    private BitWriter rows = new BitWriter();
    private final BitWriter part = new BitWriter();
    private boolean isOpen;

    public boolean isOpen() {
        return isOpen;
    }

    /** Opens or closes the journal, and empties it. After opening it, the caller must write the whole world. */
    public void setOpen(boolean open) {
        isOpen = open;
        records = new BitWriter();
        rows = new BitWriter();
    }

    /** Makes the record hold only this part. Returns the part's size. */
    public int put(Section section, Object key, Consumer<BitWriter> contents) {
        return write(Edit.PUT, section, key, contents);
    }

    /** Adds a part at the end of the record. Returns the part's size. */
    public int append(Section section, Object key, Consumer<BitWriter> contents) {
        return write(Edit.APPEND, section, key, contents);
    }

    public void dropFirst(Section section, Object key, int parts) {
        if (isOpen && parts > 0) {
            begin(Edit.DROP_FIRST, section, key);
            records.writeVarint(parts);
        }
    }

    public void remove(Section section, Object key) {
        if (isOpen) {
            begin(Edit.REMOVE, section, key);
        }
    }

    /** Starts a slot's row again as this many zeros. */
    public void resetRow(int slot, int length) {
        rows.writeInt(slot << 2 | 0b11, 2 + ActorId.SLOT_BITS);
        rows.writeVarint(length);
    }

    /** Writes where {@code now} differs from {@code known}, the slot's row as the follower has it, and brings {@code known} up to date. */
    public void row(int slot, int[] now, int[] known) {
        rows.writeInt(slot << 2 | 0b01, 2 + ActorId.SLOT_BITS);
        // A run of unchanged ints is a zero bit for each, and is written together with the change that ends it.
        int unchanged = 0;
        for (int i = 0; i < known.length; i++) {
            int step = now[i] - known[i];
            if (step != 0) {
                known[i] = now[i];
                long zigzag = Integer.toUnsignedLong(step << 1 ^ step >> 31);
                boolean isShort = zigzag < 1 << SHORT_BITS;
                rows.write(
                        (zigzag << 2 | (isShort ? 0b01 : 0b11)) << unchanged,
                        unchanged + 2 + (isShort ? SHORT_BITS : Integer.SIZE));
                unchanged = 0;
            } else if (++unchanged == Short.SIZE) {
                rows.write(0, unchanged);
                unchanged = 0;
            }
        }
        rows.write(0, unchanged);
    }

    public int bytes() {
        return records.byteLength() + rows.byteLength();
    }

    /** Moves the changes into a batch, in the form that {@link WorldImage#apply} reads. */
    public void drainTo(Batch batch) {
        records.writeInt(0, Byte.SIZE);
        rows.writeBit(false);
        batch.append(records.array(), records.byteLength());
        batch.append(rows.array(), rows.byteLength());
        records.clear();
        rows.clear();
    }

    /** Writes any text exactly. UTF-8 would turn half a surrogate pair, which a game's own strings may hold, into a question mark. */
    public static void writeText(BitWriter out, String text) {
        out.writeVarint(text.length());
        for (int i = 0; i < text.length(); i++) {
            out.writeVarint(text.charAt(i));
        }
    }

    public static String readText(BitReader in) {
        var text = new StringBuilder();
        for (int count = in.readVarint(); count > 0; count--) {
            text.append((char) in.readVarint());
        }
        return text.toString();
    }

    public static <T> void writeList(BitWriter out, Collection<T> list, Consumer<T> element) {
        out.writeVarint(list.size());
        list.forEach(element);
    }

    public static <T> List<T> readList(BitReader in, Supplier<T> element) {
        List<T> list = new ArrayList<>();
        for (int count = in.readVarint(); count > 0; count--) {
            list.add(element.get());
        }
        return list;
    }

    private int write(Edit edit, Section section, Object key, Consumer<BitWriter> contents) {
        if (!isOpen) {
            return 0;
        }
        contents.accept(part.clear());
        begin(edit, section, key);
        records.writeVarint(part.byteLength());
        records.writeBytes(part.array(), 0, part.byteLength());
        return part.byteLength();
    }

    @SuppressWarnings("EnumOrdinal")
    private void begin(Edit edit, Section section, Object key) {
        records.writeInt(1 + edit.ordinal(), Byte.SIZE);
        records.writeInt(section.ordinal(), Byte.SIZE);
        writeText(records, key.toString());
    }
}
