package io.throng.model.internal.types;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.model.Condition;
import io.throng.model.Level;
import io.throng.model.internal.values.Shape;

/** @param level the lowest level at which a client gets the property */
public record PropertyDescription(String name, Shape shape, Level level, boolean clientAuthority, Condition condition) {
    public PropertyDescription(String name, Shape shape, Level level, boolean clientAuthority) {
        this(name, shape, level, clientAuthority, Condition.ALWAYS);
    }

    /**
     * Who may see the value. This is the only rule, for the engine, gateways and clients.
     *
     * @param isOwner whether the client is the actor's owning connection
     * @param isMember whether it is in the group that the property is addressed to
     */
    public boolean isVisible(boolean isOwner, boolean isMember) {
        return switch (condition) {
            case ALWAYS, INITIAL_ONLY -> true;
            case OWNER_ONLY -> isOwner;
            case SKIP_OWNER -> !isOwner;
            case GROUP -> isMember;
        };
    }

    public boolean isMovement() {
        return shape.kind() == Shape.Kind.MOVEMENT;
    }

    /** Whether it is a short string that the midground or the background carries. */
    public boolean isCrowdString() {
        return shape.kind() == Shape.Kind.STRING && level != Level.FOREGROUND;
    }

    public Storage storage() {
        if (shape.isCollection()) {
            return Storage.ARRAY;
        }
        return shape.isFixedSize() && condition == Condition.ALWAYS ? Storage.FIELDS : Storage.BLOB;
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
