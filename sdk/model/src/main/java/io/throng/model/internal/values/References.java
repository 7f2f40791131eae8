package io.throng.model.internal.values;

import io.throng.base.internal.access.PackagePrivate;
import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.model.Component;
import io.throng.model.MorpheusActor;
import io.throng.model.Networked;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The codecs of references. A reference reads as empty unless it names a live actor or component of the declared class. */
public final class References {
    private static final VarHandle COMPONENTS = PackagePrivate.field(MorpheusActor.class, "components", List.class);

    /** Every actor declares its properties anew, so these are shared. */
    private static final ClassValue<ValueCodec<?>> BY_TARGET = new ClassValue<>() {
        @Override
        protected ValueCodec<?> computeValue(Class<?> target) {
            return create(target.asSubclass(Networked.class));
        }
    };

    private References() {}

    /** @throws IllegalArgumentException if the target could be either an actor or a component */
    @SuppressWarnings("unchecked")
    public static <T extends Networked> ValueCodec<Optional<T>> to(Class<T> target) {
        return (ValueCodec<Optional<T>>) BY_TARGET.get(target);
    }

    private static <T extends Networked> ValueCodec<Optional<T>> create(Class<T> target) {
        if (target == Networked.class) {
            throw new IllegalArgumentException("a reference needs a class of actor or of component");
        }
        boolean isComponent = Component.class.isAssignableFrom(target);
        return new ValueCodec<>(
                Shape.of(isComponent ? Shape.Kind.COMPONENT : Shape.Kind.ACTOR),
                List.of(target),
                (out, value) -> {
                    writeActor(out, value.map(found -> found.actor().id()).orElse(0L));
                    if (isComponent) {
                        out.writeInt(
                                value.map(found -> key(((Component) found).name()))
                                        .orElse(0),
                                32);
                    }
                },
                (in, world) -> {
                    long id = readActor(in);
                    int key = isComponent ? in.readInt(32) : 0;
                    return (world == null ? Optional.<MorpheusActor>empty() : world.find(id))
                            .<Networked>map(actor -> isComponent ? component(actor, key) : actor)
                            .filter(target::isInstance)
                            .map(target::cast);
                });
    }

    /** The actor's component whose name has this {@link #key}. */
    public static @Nullable Component component(MorpheusActor actor, int key) {
        return ((List<?>) COMPONENTS.get(actor))
                .stream()
                        .map(Component.class::cast)
                        .filter(component -> key(component.name()) == key)
                        .findFirst()
                        .orElse(null);
    }

    /** The hash that identifies a component on the wire. Unlike an index, it stays the same when a patch adds components. */
    public static int key(String componentName) {
        return componentName.hashCode();
    }

    public static void writeActor(BitWriter out, long id) {
        out.writeInt(ActorId.slot(id), ActorId.SLOT_BITS);
        out.writeInt(ActorId.generation(id), 32);
    }

    /** The ids of the actors that a value refers to, itself or through their components. */
    public static List<Long> in(Shape shape, byte[] value) {
        if (!shape.hasReferences()) {
            return List.of();
        }
        List<Long> ids = new ArrayList<>();
        collect(shape, new BitReader().wrap(value), ids);
        ids.removeIf(id -> id == 0);
        return ids;
    }

    /** How many references a shape declares. One within a collection counts once. */
    public static int countIn(Shape shape) {
        return shape.kind() == Shape.Kind.ACTOR || shape.kind() == Shape.Kind.COMPONENT
                ? 1
                : shape.parts().stream().mapToInt(References::countIn).sum();
    }

    private static void collect(Shape shape, BitReader in, List<Long> ids) {
        switch (shape.kind()) {
            case ACTOR, COMPONENT -> {
                ids.add(readActor(in));
                in.readInt(shape.kind() == Shape.Kind.COMPONENT ? 32 : 0);
            }
            case RECORD -> shape.parts().forEach(field -> collect(field, in, ids));
            case STRING, BYTES -> in.readBlob();
            case ARRAY, MAP -> {
                while (in.readBit()) {
                    collect(shape.element(), in, ids);
                }
            }
            case OPTIONAL -> {
                if (shape.readPresence(in)) {
                    collect(shape.element(), in, ids);
                }
            }
            default -> shape.fieldBits().forEach(in::readInt);
        }
    }

    public static long readActor(BitReader in) {
        return ActorId.of(in.readInt(ActorId.SLOT_BITS), in.readInt(32));
    }
}
