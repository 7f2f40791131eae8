package io.throng.engine.internal.persistence;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.throng.base.internal.bits.BitReader;
import io.throng.model.internal.values.Codecs;
import io.throng.model.internal.values.Shape;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Turns an encoded value into JSON, which can be understood without the value's shape. {@link ValueMigration} converts
 * it back.
 */
public final class ValueJson {
    /** Bytes are saved as an object with this one key, which cannot be the name of a record's component. */
    static final String HEX = "#hex";

    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    /** Reads some kinds of value in its own way. */
    public interface Special {
        /** Returns null, having read nothing, to have the value read as usual. */
        @Nullable
        JsonNode read(Shape shape, BitReader in);
    }

    private ValueJson() {}

    static JsonNode of(Shape shape, byte[] encoded) {
        return of(shape, encoded, (part, in) -> null);
    }

    public static JsonNode of(Shape shape, byte[] encoded, Special special) {
        return read(shape, new BitReader().wrap(encoded), special);
    }

    static JsonNode ofElements(Shape element, List<byte[]> encoded) {
        ArrayNode list = NODES.arrayNode(encoded.size());
        encoded.forEach(each -> list.add(of(element, each)));
        return list;
    }

    /** The default for a shape: false, 0, empty, or an enum's first constant. */
    static JsonNode zero(Shape shape) {
        return switch (shape.kind()) {
            case BOOLEAN -> NODES.booleanNode(false);
            case ENUM -> NODES.textNode(shape.names().get(0));
            case STRING -> NODES.textNode("");
            case BYTES -> NODES.objectNode().put(HEX, "");
            // ValueMigration gives each missing component its own default.
            case RECORD -> NODES.objectNode();
            case ARRAY, MAP -> NODES.arrayNode();
            case OPTIONAL -> NODES.nullNode();
            case UUID -> NODES.textNode(new UUID(0, 0).toString());
            default -> NODES.numberNode(0);
        };
    }

    private static JsonNode read(Shape shape, BitReader in, Special special) {
        JsonNode own = special.read(shape, in);
        if (own != null) {
            return own;
        }
        return switch (shape.kind()) {
            case BOOLEAN -> NODES.booleanNode(in.readBit());
            case INT -> NODES.numberNode(readInt(shape, in));
            case FIXED -> NODES.numberNode(readInt(shape, in) * shape.step());
            case LONG -> NODES.numberNode(in.readLong());
            case FLOAT -> NODES.numberNode(Codecs.FLOAT.read(in, null).doubleValue());
            case DOUBLE -> NODES.numberNode(Codecs.DOUBLE.read(in, null));
            case ENUM ->
                NODES.textNode(shape.names().get(in.readInt(shape.fieldBits().sum())));
            case STRING -> NODES.textNode(in.readString());
            case BYTES -> NODES.objectNode().put(HEX, HexFormat.of().formatHex(in.readBlob()));
            case RECORD -> {
                ObjectNode fields = NODES.objectNode();
                for (int i = 0; i < shape.names().size(); i++) {
                    fields.set(shape.names().get(i), read(shape.parts().get(i), in, special));
                }
                yield fields;
            }
            case ARRAY, MAP -> {
                ArrayNode elements = NODES.arrayNode();
                while (in.readBit()) {
                    elements.add(read(shape.element(), in, special));
                }
                yield elements;
            }
            case OPTIONAL -> shape.readPresence(in) ? read(shape.element(), in, special) : NODES.nullNode();
            case UUID -> NODES.textNode(Codecs.of(UUID.class).read(in, null).toString());
            case MOVEMENT, ACTOR, COMPONENT -> throw new IllegalStateException(shape + " is not a plain value");
        };
    }

    /** Reads an integer, or a fixed-point number's count of steps. */
    public static int readInt(Shape shape, BitReader in) {
        return shape.min() + in.readInt(Shape.bitsFor(shape.max() - shape.min()));
    }
}
