package io.throng.model.internal.patches;

import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.types.RpcDescription;
import io.throng.model.internal.values.Shape;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds a value's shape by a path such as {@code Player.outfit.hat}: the type, the member, and then any components. A path passes straight
 * through arrays and optionals, and goes into a map by {@code key} or {@code value}. An answer is {@code Player.buy()}, and a drive's input
 * is {@code Player.drive}.
 */
public final class ValuePaths {
    /** Two values may share a path, such as a drive's input and a property named "drive". Both must then be enums. */
    private final Map<String, Shape> nonEnums = new HashMap<>();

    public ValuePaths(List<ActorType> types) {
        for (ActorType type : types) {
            String prefix = type.name() + ".";
            add(prefix + "drive", type.driveInput());
            type.properties().forEach(property -> add(prefix + property.name(), property.shape()));
            for (RpcDescription rpc : type.rpcs()) {
                add(prefix + rpc.name(), rpc.argument());
                add(prefix + rpc.name() + "()", rpc.answer());
            }
        }
    }

    /** @throws IllegalArgumentException if there is a value at this path, and it is no enum */
    public void checkEnum(String path) {
        Shape shape = nonEnums.get(path);
        if (shape != null) {
            throw new IllegalArgumentException(path + " is an enum on this client, but " + shape + " on the server");
        }
    }

    private void add(String path, @Nullable Shape shape) {
        if (shape == null || shape.kind() == Shape.Kind.ENUM) {
            return;
        }
        if (shape.kind() == Shape.Kind.ARRAY || shape.kind() == Shape.Kind.OPTIONAL) {
            add(path, shape.element());
            return;
        }
        nonEnums.putIfAbsent(path, shape);
        Shape record = shape.kind() == Shape.Kind.MAP ? shape.element() : shape;
        for (int i = 0; i < record.parts().size(); i++) {
            add(path + "." + record.names().get(i), record.parts().get(i));
        }
    }
}
