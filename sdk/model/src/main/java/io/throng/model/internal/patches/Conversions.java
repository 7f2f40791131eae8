package io.throng.model.internal.patches;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.base.internal.bits.MalformedException;
import io.throng.model.internal.values.Shape;
import io.throng.model.internal.values.Shape.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Plans the {@link Conversion} between two shapes. */
final class Conversions {
    private interface Step extends Conversion {
        void run(BitReader in, BitWriter out);

        @Override
        default boolean convert(BitReader in, BitWriter out) {
            run(in, out);
            return true;
        }
    }

    private Conversions() {}

    /** @throws IllegalArgumentException if no value could be converted; the message says why */
    static Conversion between(Shape from, Shape to) {
        if (from.kind() != to.kind()
                || from.step() != to.step()
                || (from.kind() == Kind.MOVEMENT && !from.equals(to))) {
            throw new IllegalArgumentException(from + " cannot become " + to);
        }
        return switch (from.kind()) {
            case INT, FIXED -> number(from, to);
            case ENUM -> constant(from, to);
            case STRING, BYTES -> blob(to);
            case RECORD -> record(from, to);
            case OPTIONAL -> optional(from, to);
            case ARRAY, MAP -> collection(from, to);
            default -> (Step) (in, out) -> from.fieldBits().forEach(bits -> out.writeInt(in.readInt(bits), bits));
        };
    }

    /** The conversion of one element of an array, or one entry of a map. */
    static Conversion betweenElements(Shape from, Shape to) {
        if (from.kind() != to.kind()) {
            throw new IllegalArgumentException(from + " cannot become " + to);
        }
        Conversion whole = between(from.element(), to.element());
        Shape key = from.kind() == Kind.MAP ? from.element().parts().get(0) : null;
        if (key == null || key.kind() != Kind.ENUM) {
            return whole;
        }
        // Unknown keys would overwrite each other and the fallback's own entry, so their entries are left out instead.
        Shape targetKey = to.element().parts().get(0);
        Conversion skip = between(from.element(), from.element());
        long keyMask = (1L << key.fieldBits().sum()) - 1;
        return (in, out) -> {
            String name = nameOf(key, (int) (in.peek() & keyMask));
            if (targetKey.fallback() == null || targetKey.names().contains(name)) {
                return whole.convert(in, out);
            }
            skip.convert(in, new BitWriter());
            return false;
        };
    }

    private static Step number(Shape from, Shape to) {
        int fromBits = from.fieldBits().sum();
        int toBits = to.fieldBits().sum();
        return (in, out) -> {
            int value = from.min() + in.readInt(fromBits);
            if (value < to.min() || value > to.max()) {
                throw new MalformedException(
                        (to.kind() == Kind.INT ? String.valueOf(value) : String.valueOf(value * to.step()))
                                + " is outside " + to);
            }
            out.writeInt(value - to.min(), toBits);
        };
    }

    private static Step constant(Shape from, Shape to) {
        int fromBits = from.fieldBits().sum();
        int toBits = to.fieldBits().sum();
        Map<String, Integer> indices = indicesOf(to);
        int otherwise = to.fallbackValue()
                .map(value -> new BitReader().wrap(value).readInt(toBits))
                .orElse(-1);
        return (in, out) -> {
            String name = nameOf(from, in.readInt(fromBits));
            int index = indices.getOrDefault(name, otherwise);
            if (index < 0) {
                throw new MalformedException("the constant " + name + " is unknown, and its enum has no @Fallback");
            }
            out.writeInt(index, toBits);
        };
    }

    private static String nameOf(Shape constants, int index) {
        return constants.names().get(BitReader.below(index, constants.names().size(), "an enum constant"));
    }

    private static Map<String, Integer> indicesOf(Shape shape) {
        Map<String, Integer> indices = new HashMap<>();
        for (int i = 0; i < shape.names().size(); i++) {
            indices.put(shape.names().get(i), i);
        }
        return indices;
    }

    private static Step blob(Shape to) {
        return (in, out) -> {
            byte[] value = in.readBlob();
            if (value.length > to.max()) {
                throw new MalformedException(
                        "the value takes " + value.length + " bytes, over the limit of " + to.max());
            }
            out.writeBlob(value);
        };
    }

    private static Step optional(Shape from, Shape to) {
        Conversion value = between(from.element(), to.element());
        return (in, out) -> {
            if (from.readPresence(in)) {
                out.writeBit(true);
                value.convert(in, out);
            } else {
                to.writeAbsent(out);
            }
        };
    }

    private static Step collection(Shape from, Shape to) {
        Conversion element = betweenElements(from, to);
        return (in, out) -> {
            var each = new BitWriter();
            for (int count = 0; in.readBit(); ) {
                if (element.convert(in, each.clear())) {
                    if (++count > to.max()) {
                        throw new MalformedException("it has more than " + to.max() + " elements");
                    }
                    out.writeBit(true);
                    append(each, out);
                }
            }
            out.writeBit(false);
        };
    }

    private static Step record(Shape from, Shape to) {
        Map<String, Integer> indices = indicesOf(to);
        int[] targets = from.names().stream()
                .mapToInt(name -> indices.getOrDefault(name, -1))
                .toArray();
        List<Conversion> parts = new ArrayList<>();
        for (int i = 0; i < targets.length; i++) {
            Shape part = from.parts().get(i);
            try {
                parts.add(between(part, targets[i] < 0 ? part : to.parts().get(targets[i])));
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException(from.names().get(i) + ": " + e.getMessage(), e);
            }
        }
        BitWriter[] missing = missingComponents(from, to);
        return (in, out) -> {
            BitWriter[] components = missing.clone();
            for (int i = 0; i < targets.length; i++) {
                var component = new BitWriter();
                parts.get(i).convert(in, component);
                if (targets[i] >= 0) {
                    components[targets[i]] = component;
                }
            }
            Arrays.stream(components).forEach(component -> append(component, out));
        };
    }

    /** By index in the target, what to send for each component that the source lacks. The other entries mean nothing. */
    private static BitWriter[] missingComponents(Shape from, Shape to) {
        Set<String> given = new HashSet<>(from.names());
        BitWriter[] missing = new BitWriter[to.parts().size()];
        if (given.containsAll(to.names())) {
            return missing;
        }
        BitReader fallback =
                to.fallbackValue().map(value -> new BitReader().wrap(value)).orElse(null);
        for (int i = 0; i < missing.length; i++) {
            Shape part = to.parts().get(i);
            missing[i] = new BitWriter();
            if (fallback != null) {
                between(part, part).convert(fallback, missing[i]);
            } else if (part.kind() == Kind.OPTIONAL) {
                part.writeAbsent(missing[i]);
            } else if (part.kind() == Kind.ACTOR || part.kind() == Kind.COMPONENT) {
                BitWriter empty = missing[i];
                part.fieldBits().forEach(bits -> empty.writeInt(0, bits));
            } else if (!given.contains(to.names().get(i))) {
                throw new IllegalArgumentException(
                        "the sender lacks the component " + to.names().get(i)
                                + "; give the receiver's record a @Fallback, or make that component Optional");
            }
        }
        return missing;
    }

    private static void append(BitWriter bits, BitWriter out) {
        out.writeBits(bits.array(), 0, bits.bitLength());
    }
}
