package io.throng.engine.internal.levels;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BigIntegerNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.throng.base.internal.bits.BitWriter;
import io.throng.model.internal.values.Codecs;
import io.throng.model.internal.values.References;
import io.throng.model.internal.values.Shape;
import io.throng.toml.internal.Node;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Encodes a value from a level file, as the codec of its shape would. */
final class ValueText {
    /** Gives the id of the start-up actor that a reference names. {@code component} is null for the actor itself.
     * {@code target} is the reference's place among those that the property's shape declares. */
    interface Names {
        long idOf(Node reference, String actor, @Nullable String component, int target);
    }

    private final Names names;
    private final BitWriter out = new BitWriter();

    private ValueText(Names names) {
        this.names = names;
    }

    static byte[] encode(Shape shape, Node node, Names names) {
        var text = new ValueText(names);
        text.write(shape, node, 0);
        return text.out.toBytes();
    }

    /** Encodes each element of an array or entry of a map, for a property that is one. */
    static List<byte[]> encodeElements(Shape collection, Node node, Names names) {
        return elementsOf(collection, node).stream()
                .map(element -> {
                    var text = new ValueText(names);
                    text.writeElement(collection, element, 0);
                    return text.out.toBytes();
                })
                .toList();
    }

    /** A map is written as a table, so its elements are values that know their keys. */
    private static List<Node> elementsOf(Shape collection, Node node) {
        node.expect(node.isPresent(), collection.kind() == Shape.Kind.MAP ? "a table" : "a list in [ ]");
        return collection.kind() == Shape.Kind.MAP ? List.copyOf(node.table().values()) : node.list();
    }

    private void writeElement(Shape collection, Node element, int target) {
        if (collection.kind() == Shape.Kind.ARRAY) {
            write(collection.element(), element, target);
            return;
        }
        Shape key = collection.element().parts().get(0);
        String text = requireNonNull(element.key());
        boolean isNumber = (key.kind() == Shape.Kind.INT || key.kind() == Shape.Kind.LONG) && text.matches("-?\\d+");
        JsonNode json = isNumber ? BigIntegerNode.valueOf(new BigInteger(text)) : TextNode.valueOf(text);
        write(key, new Node(element.file(), element.parent(), text, 0, json), target);
        write(collection.element().parts().get(1), element, target);
    }

    private void write(Shape shape, Node node, int target) {
        switch (shape.kind()) {
            case BOOLEAN -> out.writeBit(node.bool());
            case INT -> writeInt(shape, (int) node.whole(shape.min(), shape.max()));
            case LONG -> out.writeLong(node.whole(Long.MIN_VALUE, Long.MAX_VALUE));
            case DOUBLE -> Codecs.DOUBLE.write(out, node.number());
            case FLOAT -> {
                node.expect(Float.isFinite((float) node.number()), "a number that a float can hold");
                Codecs.FLOAT.write(out, (float) node.number());
            }
            case FIXED -> {
                double steps = Math.rint(node.number() / shape.step());
                node.expect(
                        steps >= shape.min() && steps <= shape.max(),
                        "a number from " + (float) (shape.min() * shape.step()) + " to "
                                + (float) (shape.max() * shape.step()));
                writeInt(shape, (int) steps);
            }
            case ENUM -> {
                node.expect(shape.names().contains(node.string()), "one of " + shape.names());
                out.writeInt(
                        shape.names().indexOf(node.string()), shape.fieldBits().sum());
            }
            case STRING, BYTES -> {
                byte[] bytes = shape.kind() == Shape.Kind.STRING ? node.string().getBytes(UTF_8) : hex(node);
                node.expect(bytes.length <= shape.max(), "at most " + shape.max() + " bytes");
                out.writeBlob(bytes);
            }
            case RECORD -> writeRecord(shape, node, target);
            case ACTOR -> References.writeActor(out, names.idOf(node, node.string(), null, target));
            case COMPONENT -> {
                String[] parts = node.string().split("/", 2);
                node.expect(parts.length == 2 || parts[0].isEmpty(), "\"actor/component\"");
                References.writeActor(out, names.idOf(node, parts[0], parts[parts.length - 1], target));
                out.writeInt(References.key(parts[parts.length - 1]), 32);
            }
            case ARRAY, MAP -> {
                List<Node> elements = elementsOf(shape, node);
                node.expect(elements.size() <= shape.max(), "at most " + shape.max() + " elements");
                for (Node element : elements) {
                    out.writeBit(true);
                    writeElement(shape, element, target);
                }
                out.writeBit(false);
            }
            case OPTIONAL -> {
                if (node.isPresent()) {
                    out.writeBit(true);
                    write(shape.element(), node, target);
                } else {
                    shape.writeAbsent(out);
                }
            }
            case UUID -> {
                node.expect(
                        Codecs.UUID_TEXT.matcher(node.string()).matches(),
                        "a UUID such as \"123e4567-e89b-12d3-a456-426614174000\"");
                Codecs.of(UUID.class).write(out, UUID.fromString(node.string()));
            }
            case MOVEMENT -> throw node.mistake("cannot be set this way; use position and yaw beside type");
        }
    }

    private void writeInt(Shape shape, int value) {
        out.writeInt(value - shape.min(), shape.fieldBits().sum());
    }

    private void writeRecord(Shape shape, Node node, int firstTarget) {
        List<Node> fields;
        if (node.json().isObject()) {
            node.allowOnly(shape.names());
            fields = shape.names().stream().map(node::get).toList();
        } else {
            fields = node.list(shape.names().size(), "a list or table of " + shape.names());
        }
        for (int i = 0, target = firstTarget; i < fields.size(); i++) {
            write(shape.parts().get(i), fields.get(i), target);
            target += References.countIn(shape.parts().get(i));
        }
    }

    private static byte[] hex(Node node) {
        node.expect(
                node.string().length() % 2 == 0 && node.string().chars().allMatch(HexFormat::isHexDigit),
                "pairs of hexadecimal digits");
        return HexFormat.of().parseHex(node.string());
    }
}
