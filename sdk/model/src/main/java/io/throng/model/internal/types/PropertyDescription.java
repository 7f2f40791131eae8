package io.throng.model.internal.types;

import io.throng.model.Condition;
import io.throng.model.Level;
import io.throng.model.internal.bits.BitReader;
import io.throng.model.internal.bits.BitWriter;
import io.throng.model.internal.values.Shape;

/** @param level the lowest level at which a client gets the property */
public record PropertyDescription(String name, Shape shape, Level level, boolean clientAuthority, Condition condition) {
    public PropertyDescription(String name, Shape shape, Level level, boolean clientAuthority) {
        this(name, shape, level, clientAuthority, Condition.ALWAYS);
    }

    public boolean isSentTo(boolean isOwner) {
        return condition != (isOwner ? Condition.SKIP_OWNER : Condition.OWNER_ONLY);
    }

    public boolean isMovement() {
        return shape.kind() == Shape.Kind.MOVEMENT;
    }

    public Storage storage() {
        if (shape.kind() == Shape.Kind.ARRAY) {
            return Storage.ARRAY;
        }
        return shape.isFixedSize() && condition == Condition.ALWAYS ? Storage.LANES : Storage.BLOB;
    }

    @SuppressWarnings("EnumOrdinal")
    void write(BitWriter out) {
        out.writeString(name);
        shape.write(out);
        Levels.write(out, level);
        out.writeInt(clientAuthority ? 1 : 0, 6);
        out.writeInt(condition.ordinal(), 8);
    }

    static PropertyDescription read(BitReader in) {
        return new PropertyDescription(
                in.readString(),
                Shape.read(in),
                Levels.read(in),
                in.readInt(6) != 0,
                in.readEnum(Condition.values(), "a condition"));
    }

    /** Only what client and server must agree on. */
    @Override
    public String toString() {
        return shape + (clientAuthority ? " with client authority" : "");
    }
}
