package io.throng.engine.internal.persistence;

import static io.throng.engine.internal.persistence.CheckpointFormat.require;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.throng.base.internal.bits.BitWriter;
import io.throng.base.internal.bits.MalformedException;
import io.throng.model.internal.arrays.Elements;
import io.throng.model.internal.values.Codecs;
import io.throng.model.internal.values.Shape;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;

/**
 * One attempt to give a saved value the shape that a game declares now. It never clamps or truncates, and throws {@link
 * MalformedException} with the reason if the value does not fit.
 */
final class ValueMigration {
    private boolean isExact = true;

    /** False once a number has been rounded, or a record's component left out. */
    boolean isExact() {
        return isExact;
    }

    /** A record's components that are not in {@code saved} come from {@code present}, or else from the record's fallback. */
    byte[] encode(Shape shape, JsonNode saved, JsonNode present) {
        var out = new BitWriter();
        write(shape, saved, present, out);
        require(out.byteLength() <= Codecs.MAX_VALUE_BYTES, "it is too large");
        return out.toBytes();
    }

    List<byte[]> encodeElements(Shape array, JsonNode saved) {
        require(saved.isArray(), "it is not a list");
        require(saved.size() <= array.max(), "it has too many elements");
        List<byte[]> elements = new ArrayList<>(saved.size());
        long bytes = 0;
        for (JsonNode element : saved) {
            byte[] encoded = encode(array.parts().get(0), element, MissingNode.getInstance());
            bytes += encoded.length;
            require(bytes <= Elements.MAX_BYTES, "it is too large");
            elements.add(encoded);
        }
        return elements;
    }

    private void write(Shape shape, JsonNode saved, JsonNode present, BitWriter out) {
        switch (shape.kind()) {
            case BOOLEAN -> {
                require(saved.isBoolean(), "it is not a boolean");
                out.writeBit(saved.booleanValue());
            }
            case INT -> writeInt(shape, whole(saved), out);
            case LONG -> out.writeLong(whole(saved));
            case FIXED -> {
                double steps = number(saved) / shape.step();
                isExact &= Math.abs(steps - Math.rint(steps)) < 1e-6;
                writeInt(shape, (long) Math.rint(steps), out);
            }
            case FLOAT -> {
                double number = number(saved);
                require(Float.isFinite((float) number), "it is out of range");
                isExact &= (float) number == number;
                Codecs.FLOAT.write(out, (float) number);
            }
            case DOUBLE -> Codecs.DOUBLE.write(out, number(saved));
            case ENUM -> {
                int index = saved.isTextual() ? shape.names().indexOf(saved.textValue()) : -1;
                require(index >= 0, "it is not one of the constants");
                out.writeInt(index, Shape.bitsFor(shape.names().size() - 1));
            }
            case STRING -> {
                require(
                        saved.isTextual() && StandardCharsets.UTF_8.newEncoder().canEncode(saved.textValue()),
                        "it is not text");
                writeBlob(shape, saved.textValue().getBytes(StandardCharsets.UTF_8), out);
            }
            case BYTES -> writeBlob(shape, bytes(saved), out);
            case RECORD -> writeRecord(shape, saved, present, out);
            case ARRAY, MAP -> {
                require(saved.isArray(), "it is not a list");
                require(saved.size() <= shape.max(), "it has too many elements");
                for (JsonNode element : saved) {
                    out.writeBit(true);
                    write(shape.element(), element, MissingNode.getInstance(), out);
                }
                out.writeBit(false);
            }
            case OPTIONAL -> {
                if (saved.isNull()) {
                    shape.writeAbsent(out);
                } else {
                    out.writeBit(true);
                    write(shape.element(), saved, present, out);
                }
            }
            case UUID -> {
                require(
                        saved.isTextual()
                                && Codecs.UUID_TEXT.matcher(saved.textValue()).matches(),
                        "it is not a UUID");
                Codecs.of(UUID.class).write(out, UUID.fromString(saved.textValue()));
            }
            case MOVEMENT, ACTOR, COMPONENT -> throw new IllegalStateException(shape + " is not a plain value");
        }
    }

    private void writeRecord(Shape shape, JsonNode saved, JsonNode present, BitWriter out) {
        require(saved.isObject() && !saved.has(ValueJson.HEX), "it is not a record");
        long shared = shape.names().stream().filter(saved::has).count();
        require(shared > 0 || saved.isEmpty(), "it has none of the record's components");
        isExact &= shared == saved.size();
        JsonNode defaults = present.isObject()
                ? present
                : shape.fallbackValue().map(value -> ValueJson.of(shape, value)).orElse(present);
        for (int i = 0; i < shape.names().size(); i++) {
            Shape field = shape.parts().get(i);
            JsonNode fallback = defaults.path(shape.names().get(i));
            JsonNode value = saved.path(shape.names().get(i));
            if (value.isMissingNode()) {
                value = fallback.isMissingNode() ? ValueJson.zero(field) : fallback;
            }
            write(field, value, fallback, out);
        }
    }

    private static void writeInt(Shape shape, long value, BitWriter out) {
        require(value >= shape.min() && value <= shape.max(), "it is out of range");
        out.writeInt((int) (value - shape.min()), Shape.bitsFor(shape.max() - shape.min()));
    }

    private static void writeBlob(Shape shape, byte[] bytes, BitWriter out) {
        require(bytes.length <= shape.max(), "it is too long");
        out.writeBlob(bytes);
    }

    private static byte[] bytes(JsonNode saved) {
        String hex = saved.path(ValueJson.HEX).textValue();
        if (hex == null
                || saved.size() != 1
                || hex.length() % 2 != 0
                || !hex.chars().allMatch(HexFormat::isHexDigit)) {
            throw new MalformedException("it is not bytes");
        }
        return HexFormat.of().parseHex(hex);
    }

    private long whole(JsonNode saved) {
        if (saved.isIntegralNumber()) {
            require(saved.canConvertToLong(), "it is out of range");
            return saved.longValue();
        }
        double number = number(saved);
        require(number == Math.rint(number), "it is not a whole number");
        require(Math.abs(number) < 0x1p63, "it is out of range");
        return (long) number;
    }

    private double number(JsonNode saved) {
        require(saved.isNumber() && Double.isFinite(saved.doubleValue()), "it is not a number");
        if (saved.isIntegralNumber()) {
            isExact &= new BigDecimal(saved.doubleValue()).compareTo(saved.decimalValue()) == 0;
        }
        return saved.doubleValue();
    }
}
