package io.throng.model.internal.values;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What a value looks like on the wire, in enough detail to decode it without the game's classes.
 *
 * @param min an integer's least value
 * @param max an integer's greatest value, the most bytes in a string or byte array, the most elements in an
 *     array, or movement's number of angles
 * @param step a fixed-point number's precision; its min and max are in multiples of this
 * @param names an enum's constants or a record's components
 * @param parts a record's components, or an array's element
 */
public record Shape(Kind kind, int min, int max, double step, List<String> names, List<Shape> parts) {
    /** The most that an array may be declared to hold. */
    public static final int MAX_ELEMENTS = 65_536;

    public static final int ANGLE_BITS = 16;
    static final int MAX_DEPTH = 8;

    /** The order is the wire code. */
    public enum Kind {
        MOVEMENT,
        BOOLEAN,
        INT,
        LONG,
        FLOAT,
        DOUBLE,
        ENUM,
        STRING,
        BYTES,
        RECORD,
        FIXED,
        ACTOR,
        COMPONENT,
        ARRAY
    }

    public static Shape of(Kind kind, int min, int max) {
        return new Shape(kind, min, max, 0, List.of(), List.of());
    }

    public static Shape of(Kind kind) {
        return of(kind, 0, 0);
    }

    public boolean isFixedSize() {
        return kind != Kind.ARRAY
                && kind != Kind.STRING
                && kind != Kind.BYTES
                && parts.stream().allMatch(Shape::isFixedSize);
    }

    public boolean hasReferences() {
        for (int i = 0; i < parts.size(); i++) {
            if (parts.get(i).hasReferences()) {
                return true;
            }
        }
        return kind == Kind.ACTOR || kind == Kind.COMPONENT;
    }

    public boolean hasBytes() {
        return kind == Kind.BYTES || (!parts.isEmpty() && parts.stream().anyMatch(Shape::hasBytes));
    }

    /** The widths of the fields, each up to 32 bits, that a fixed-size value is made of. */
    public IntStream fieldBits() {
        return switch (kind) {
            case MOVEMENT -> IntStream.range(0, 3 + max).map(field -> field < 3 ? 32 : ANGLE_BITS);
            case BOOLEAN -> IntStream.of(1);
            case INT, FIXED -> IntStream.of(bitsFor(max - min));
            case ENUM -> IntStream.of(bitsFor(names.size() - 1));
            case FLOAT -> IntStream.of(32);
            case ACTOR -> IntStream.of(ActorId.SLOT_BITS, 32);
            case COMPONENT -> IntStream.of(ActorId.SLOT_BITS, 32, 32);
            case LONG, DOUBLE -> IntStream.of(32, 32);
            case RECORD -> parts.stream().flatMapToInt(Shape::fieldBits);
            case STRING, BYTES, ARRAY -> throw new IllegalStateException(this + " has no fixed size");
        };
    }

    /** At least as many bytes as any value of this shape takes. */
    public long maxBytes() {
        return switch (kind) {
            case STRING, BYTES -> max + 3L;
            case ARRAY -> 3 + max * (parts.get(0).maxBytes() + (parts.get(0).isFixedSize() ? 0 : 3));
            case RECORD -> parts.stream().mapToLong(Shape::maxBytes).sum();
            default -> (fieldBits().sum() + 7) / 8;
        };
    }

    /** The bits needed for unsigned values up to {@code span}. */
    public static int bitsFor(int span) {
        return 32 - Integer.numberOfLeadingZeros(span);
    }

    @SuppressWarnings("EnumOrdinal")
    public void write(BitWriter out) {
        out.writeInt(kind.ordinal(), 8);
        out.writeVarint(min);
        out.writeVarint(max);
        if (kind == Kind.FIXED) {
            Codecs.DOUBLE.write(out, step);
        }
        out.writeVarint(names.size());
        names.forEach(out::writeString);
        parts.forEach(part -> part.write(out));
    }

    public static Shape read(BitReader in) {
        return read(in, 0);
    }

    private static Shape read(BitReader in, int depth) {
        BitReader.below(depth, MAX_DEPTH + 2, "the depth of a record");
        Kind kind = in.readEnum(Kind.values(), "a value's kind");
        int min = in.readVarint();
        int max = in.readVarint();
        double step = kind == Kind.FIXED ? Codecs.DOUBLE.read(in, null) : 0;
        if (kind == Kind.MOVEMENT) {
            BitReader.below(max - 1, 3, "the number of angles beside yaw");
        }
        List<String> names = new ArrayList<>();
        for (int count = in.readVarint(); count > 0; count--) {
            names.add(in.readString());
        }
        List<Shape> parts = new ArrayList<>();
        while (kind == Kind.RECORD && parts.size() < names.size()) {
            parts.add(read(in, depth + 1));
        }
        if (kind == Kind.ARRAY) {
            BitReader.below(depth, 1, "the depth of an array");
            BitReader.below(max, MAX_ELEMENTS + 1, "an array's limit");
            parts.add(read(in, depth + 1));
        }
        return new Shape(kind, min, max, step, List.copyOf(names), List.copyOf(parts));
    }

    @Override
    public String toString() {
        String name = kind.name().toLowerCase(Locale.ROOT);
        return switch (kind) {
            case MOVEMENT -> "movement with " + max + " angle(s)";
            case INT -> "int " + min + ".." + max;
            case FIXED -> "fixed-point " + min * step + ".." + max * step + " in steps of " + step;
            case ENUM -> "enum " + names;
            case ARRAY -> "array of up to " + max + " of " + parts.get(0);
            case STRING, BYTES -> name + " of up to " + max + " bytes";
            case RECORD ->
                IntStream.range(0, names.size())
                        .mapToObj(i -> names.get(i) + ": " + parts.get(i))
                        .collect(Collectors.joining(", ", "{", "}"));
            default -> name;
        };
    }
}
