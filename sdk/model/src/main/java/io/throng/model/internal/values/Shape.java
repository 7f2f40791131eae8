package io.throng.model.internal.values;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.base.internal.bits.MalformedException;
import io.throng.model.Fallback;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a value looks like on the wire, in enough detail to decode it without the game's classes.
 *
 * @param min an integer's least value
 * @param max an integer's greatest value, the most bytes in a string or byte array, the most elements in an
 *     array or a map, or movement's number of angles
 * @param step a fixed-point number's precision; its min and max are in multiples of this
 * @param names an enum's constants or a record's components
 * @param parts a record's components, an array's element, an optional's value, or a map's entry, which is a record of a key and a value
 * @param fallback the encoding, in hexadecimal, of an enum's or a record's {@link Fallback}
 */
public record Shape(
        Kind kind,
        int min,
        int max,
        double step,
        List<String> names,
        List<Shape> parts,
        @Nullable String fallback) {
    /** The most that an array may be declared to hold. */
    public static final int MAX_ELEMENTS = 65_536;

    public static final int ANGLE_BITS = 16;
    static final int MAX_DEPTH = 8;

    private static final List<String> ENTRY_NAMES = List.of("key", "value");
    private static final Set<Kind> KEY_KINDS = EnumSet.of(Kind.INT, Kind.LONG, Kind.STRING, Kind.ENUM, Kind.UUID);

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
        ARRAY,
        MAP,
        OPTIONAL,
        UUID
    }

    public Shape(Kind kind, int min, int max, double step, List<String> names, List<Shape> parts) {
        this(kind, min, max, step, names, parts, null);
    }

    /** An array, a map or an optional. */
    public static Shape holding(Kind kind, int max, Shape part) {
        return new Shape(kind, 0, max, 0, List.of(), List.of(part));
    }

    public static Shape entry(Shape key, Shape value) {
        return new Shape(Kind.RECORD, 0, 0, 0, ENTRY_NAMES, List.of(key, value));
    }

    public static Shape of(Kind kind, int min, int max) {
        return new Shape(kind, min, max, 0, List.of(), List.of());
    }

    public static Shape of(Kind kind) {
        return of(kind, 0, 0);
    }

    Shape withFallback(byte[] encoded) {
        return new Shape(kind, min, max, step, names, parts, HexFormat.of().formatHex(encoded));
    }

    public Optional<byte[]> fallbackValue() {
        return Optional.ofNullable(fallback).map(HexFormat.of()::parseHex);
    }

    public boolean isCollection() {
        return kind == Kind.ARRAY || kind == Kind.MAP;
    }

    boolean canBeKey() {
        return KEY_KINDS.contains(kind);
    }

    /** What an array, a map or an optional holds. */
    public Shape element() {
        return parts.get(0);
    }

    /** Writes an optional that has no value. One of fixed size is padded, so that it can be kept in fields. */
    public void writeAbsent(BitWriter out) {
        out.writeBit(false);
        if (isFixedSize()) {
            element().fieldBits().forEach(bits -> out.writeInt(0, bits));
        }
    }

    /** Reads whether an optional has a value, which then follows. */
    public boolean readPresence(BitReader in) {
        boolean isPresent = in.readBit();
        if (!isPresent && isFixedSize()) {
            in.skip(element().fieldBits().sum());
        }
        return isPresent;
    }

    public boolean isFixedSize() {
        return !isCollection()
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
        for (int i = 0; i < parts.size(); i++) {
            if (parts.get(i).hasBytes()) {
                return true;
            }
        }
        return kind == Kind.BYTES;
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
            case UUID -> IntStream.of(32, 32, 32, 32);
            case OPTIONAL -> IntStream.concat(IntStream.of(1), element().fieldBits());
            case STRING, BYTES, ARRAY, MAP -> throw new IllegalStateException(this + " has no fixed size");
        };
    }

    /** At least as many bytes as any value of this shape takes. */
    public long maxBytes() {
        return switch (kind) {
            case STRING, BYTES -> max + 3L;
            // The limits of nested collections could multiply past a long.
            case ARRAY, MAP ->
                Math.min(
                        Integer.MAX_VALUE,
                        3 + max * (element().maxBytes() + (element().isFixedSize() ? 0 : 3)));
            case OPTIONAL -> 1 + element().maxBytes();
            // Within a record, each element of a collection has a bit before it.
            case RECORD ->
                parts.stream()
                        .mapToLong(part -> part.maxBytes() + (part.isCollection() ? part.max / 8 : 0))
                        .sum();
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
        // An enum or a record has no least value, so that place says whether it has a fallback.
        out.writeVarint(fallback == null ? min : 1);
        out.writeVarint(max);
        if (kind == Kind.FIXED) {
            Codecs.DOUBLE.write(out, step);
        }
        out.writeVarint(names.size());
        names.forEach(out::writeString);
        parts.forEach(part -> part.write(out));
        fallbackValue().ifPresent(out::writeBlob);
    }

    public static Shape read(BitReader in) {
        return read(in, 0);
    }

    private static Shape read(BitReader in, int depth) {
        BitReader.below(depth, MAX_DEPTH + 3, "the depth of a value");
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
        if (kind == Kind.ARRAY || kind == Kind.MAP || kind == Kind.OPTIONAL) {
            BitReader.below(max, MAX_ELEMENTS + 1, "a collection's limit");
            parts.add(read(in, depth + 1));
        }
        if (kind == Kind.MAP
                && !(parts.get(0).kind == Kind.RECORD
                        && parts.get(0).names.equals(ENTRY_NAMES)
                        && parts.get(0).parts.get(0).canBeKey())) {
            throw new MalformedException("a map's entry is " + parts.get(0));
        }
        boolean hasFallback = (kind == Kind.ENUM || kind == Kind.RECORD) && min != 0;
        var shape = new Shape(kind, hasFallback ? 0 : min, max, step, List.copyOf(names), List.copyOf(parts));
        return hasFallback ? shape.withFallback(in.readBlob()) : shape;
    }

    @Override
    public String toString() {
        String name = kind.name().toLowerCase(Locale.ROOT);
        return switch (kind) {
            case MOVEMENT -> "movement with " + max + " angle(s)";
            case INT -> "int " + min + ".." + max;
            case FIXED -> "fixed-point " + min * step + ".." + max * step + " in steps of " + step;
            case ENUM -> "enum " + names;
            case ARRAY, MAP -> name + " of up to " + max + " of " + element();
            case OPTIONAL -> "optional " + element();
            case STRING, BYTES -> name + " of up to " + max + " bytes";
            case RECORD ->
                IntStream.range(0, names.size())
                        .mapToObj(i -> names.get(i) + ": " + parts.get(i))
                        .collect(Collectors.joining(", ", "{", "}"));
            default -> name;
        };
    }
}
