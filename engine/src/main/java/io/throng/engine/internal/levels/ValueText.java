package io.throng.engine.internal.levels;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.throng.base.internal.bits.BitWriter;
import io.throng.model.internal.values.Codecs;
import io.throng.model.internal.values.References;
import io.throng.model.internal.values.Shape;
import io.throng.toml.internal.Node;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Encodes a value from a level file, as the codec of its shape would. */
final class ValueText {
    /** Gives the id of the start-up actor that a reference names. {@code component} is null for the actor itself. */
    interface Names {
        long idOf(Node reference, String actor, @Nullable String component);
    }

    private final Names names;
    private final BitWriter out = new BitWriter();

    private ValueText(Names names) {
        this.names = names;
    }

    static byte[] encode(Shape shape, Node node, Names names) {
        var text = new ValueText(names);
        text.write(shape, node);
        return text.out.toBytes();
    }

    private void write(Shape shape, Node node) {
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
            case RECORD -> writeRecord(shape, node);
            case ACTOR -> References.writeActor(out, names.idOf(node, node.string(), null));
            case COMPONENT -> {
                String[] parts = node.string().split("/", 2);
                node.expect(parts.length == 2 || parts[0].isEmpty(), "\"actor/component\"");
                References.writeActor(out, names.idOf(node, parts[0], parts[parts.length - 1]));
                out.writeInt(References.key(parts[parts.length - 1]), 32);
            }
            case MOVEMENT, ARRAY -> throw node.mistake("cannot be set this way; use position and yaw beside type");
        }
    }

    private void writeInt(Shape shape, int value) {
        out.writeInt(value - shape.min(), shape.fieldBits().sum());
    }

    private void writeRecord(Shape shape, Node node) {
        List<Node> fields;
        if (node.json().isObject()) {
            node.allowOnly(shape.names());
            fields = shape.names().stream().map(node::get).toList();
        } else {
            fields = node.list(shape.names().size(), "a list or table of " + shape.names());
        }
        for (int i = 0; i < fields.size(); i++) {
            write(shape.parts().get(i), fields.get(i));
        }
    }

    private static byte[] hex(Node node) {
        node.expect(
                node.string().length() % 2 == 0 && node.string().chars().allMatch(HexFormat::isHexDigit),
                "pairs of hexadecimal digits");
        return HexFormat.of().parseHex(node.string());
    }
}
