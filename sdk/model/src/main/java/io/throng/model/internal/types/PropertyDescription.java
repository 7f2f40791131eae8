package io.throng.model.internal.types;

import io.throng.model.Level;
import io.throng.model.internal.bits.BitReader;
import io.throng.model.internal.bits.BitWriter;
import io.throng.model.internal.values.Shape;
import java.util.Locale;

/** @param level the lowest level at which a client gets the property */
public record PropertyDescription(String name, Shape shape, Level level, boolean clientAuthority) {
    public boolean isMovement() {
        return shape.kind() == Shape.Kind.MOVEMENT;
    }

    /** A blob travels as an event when it changes. Any other property is kept in lanes, and travels as state. */
    public boolean isBlob() {
        return !shape.isFixedSize();
    }

    void write(BitWriter out) {
        out.writeString(name);
        shape.write(out);
        Levels.write(out, level);
        out.writeInt(clientAuthority ? 1 : 0, 6);
    }

    static PropertyDescription read(BitReader in) {
        return new PropertyDescription(in.readString(), Shape.read(in), Levels.read(in), in.readInt(6) != 0);
    }

    @Override
    public String toString() {
        return shape + " in the " + level.name().toLowerCase(Locale.ROOT)
                + (clientAuthority ? ", with client authority" : "");
    }
}
