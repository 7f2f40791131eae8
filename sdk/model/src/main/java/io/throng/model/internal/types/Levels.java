package io.throng.model.internal.types;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.model.Level;
import java.util.List;

/** The levels as indices, from 0 for the background to 2 for the foreground. The index is also the wire code. */
public final class Levels {
    public static final List<Level> ALL = List.of(Level.values());
    public static final int COUNT = 3;

    private Levels() {}

    @SuppressWarnings("EnumOrdinal")
    public static int index(Level level) {
        return level.ordinal();
    }

    public static void write(BitWriter out, Level level) {
        out.writeInt(index(level), 2);
    }

    public static Level read(BitReader in) {
        return ALL.get(BitReader.below(in.readInt(2), COUNT, "a level"));
    }
}
