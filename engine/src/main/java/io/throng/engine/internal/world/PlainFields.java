package io.throng.engine.internal.world;

import io.throng.base.internal.text.SetupException;
import io.throng.model.Component;
import io.throng.model.Disposable;
import io.throng.model.Drive;
import io.throng.model.GameMode;
import io.throng.model.NamedTimer;
import io.throng.model.Networked;
import io.throng.model.Payload;
import io.throng.model.Replicated;
import io.throng.model.Rpc;
import io.throng.model.Secret;
import io.throng.model.internal.hosting.ActorClass;
import io.throng.model.internal.hosting.ActorClasses;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalAmount;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the state that a takeover would lose: the fields of the game mode, its actors and their components that can change, or that
 * lead to something that can. It looks at the objects as their constructors leave them, and follows final fields into the game's own
 * classes, records and lambdas.
 */
final class PlainFields {
    /** The classes of the JDK and of Throng whose objects never change, or are copied by Throng itself. */
    private static final List<Class<?>> SAFE = List.of(
            Replicated.class,
            Rpc.class,
            Drive.class,
            NamedTimer.class,
            Payload.class,
            Secret.class,
            String.class,
            Boolean.class,
            Character.class,
            Byte.class,
            Short.class,
            Integer.class,
            Long.class,
            Float.class,
            Double.class,
            BigInteger.class,
            BigDecimal.class,
            UUID.class,
            URI.class,
            Path.class,
            Pattern.class,
            Charset.class,
            Locale.class,
            Class.class,
            TemporalAccessor.class,
            TemporalAmount.class,
            ZoneId.class,
            DateTimeFormatter.class,
            System.Logger.class);

    private static final Pattern LOGGER =
            Pattern.compile("(org\\.slf4j|java\\.util\\.logging|org\\.apache\\.logging\\.log4j)\\.Logger");
    private static final Pattern UNMODIFIABLE =
            Pattern.compile("java\\.util\\.(ImmutableCollections\\$|Collections\\$(Empty|Singleton)).*");

    private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Set<String> refused = new TreeSet<>();

    /** The last field that was found to be at fault within a helper object. */
    private @Nullable Field within;

    private PlainFields() {}

    /** @throws SetupException with the name of every such field that is not {@link Disposable} */
    static void check(GameMode game, ActorClasses classes) {
        var search = new PlainFields();
        search.visit(game);
        for (ActorClass actorClass : classes.all()) {
            search.visit(actorClass.prototype().actor());
            actorClass.prototype().components().forEach(search::visit);
        }
        if (!search.refused.isEmpty()) {
            throw new SetupException(
                    game.getClass().getSimpleName()
                            + " says that it can be taken over, but a takeover would lose what is in "
                            + String.join(", ", search.refused)
                            + "; use a serverOnly() property, a namedTimer() or ServerWorld.group() instead, or mark the field @Disposable");
        }
    }

    /** Notes each of the object's fields that is refused. */
    private void visit(Object holder) {
        if (seen.add(holder)) {
            for (Field field : fieldsOf(holder).toList()) {
                within = null;
                if (!isSafe(field, holder)) {
                    refused.add(nameOf(field) + (within == null ? "" : " (because of " + nameOf(within) + ")"));
                }
            }
        }
    }

    private boolean isSafe(Field field, Object holder) {
        if (!Modifier.isFinal(field.getModifiers())) {
            return false;
        }
        try {
            return LOGGER.matcher(field.getType().getName()).matches()
                    || (field.trySetAccessible() && isSafe(field.get(holder)));
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(field + " was made accessible", e);
        }
    }

    private boolean isSafe(@Nullable Object value) {
        if (value == null
                || value instanceof Enum<?>
                || value.getClass().isAnnotationPresent(Disposable.class)
                || SAFE.stream().anyMatch(type -> type.isInstance(value))) {
            return true;
        }
        if (value instanceof Optional<?> optional) {
            return isSafe(optional.orElse(null));
        }
        if (value instanceof Object[] array) {
            // An array of declarations is how a game declares several of one kind.
            return Stream.of(array)
                    .allMatch(element -> element instanceof Replicated
                            || element instanceof Rpc
                            || element instanceof NamedTimer
                            || element instanceof Component);
        }
        if (UNMODIFIABLE.matcher(value.getClass().getName()).matches()) {
            return value instanceof Map<?, ?> map
                    ? map.keySet().stream().allMatch(this::isSafe)
                            && map.values().stream().allMatch(this::isSafe)
                    : value instanceof Collection<?> all && all.stream().allMatch(this::isSafe);
        }
        if (value instanceof GameMode || value instanceof Networked) {
            visit(value);
            return true;
        }
        if (value.getClass().isArray() || isPlatform(value.getClass()) || isPlatformSubclass(value.getClass())) {
            return false;
        }
        // The field that holds a helper object is named, since that is where the game can say that it is disposable.
        if (!seen.add(value)) {
            return true;
        }
        Optional<Field> fault = fieldsOf(value)
                .filter(field -> !Modifier.isStatic(field.getModifiers()) && !isSafe(field, value))
                .findFirst();
        if (fault.isPresent()) {
            seen.remove(value);
            within = within == null ? fault.get() : within;
        }
        return fault.isEmpty();
    }

    /** The fields that the game's own classes declare for an object, except those that it has marked. */
    private static Stream<Field> fieldsOf(Object holder) {
        return Stream.<Class<?>>iterate(
                        holder.getClass(),
                        type -> !isPlatform(type)
                                && !Networked.class.getPackageName().equals(type.getPackageName()),
                        Class::getSuperclass)
                .filter(type -> !type.isAnnotationPresent(Disposable.class))
                .flatMap(type -> Stream.of(type.getDeclaredFields()))
                // A coverage tool adds synthetic static fields. Synthetic instance fields hold what a class has
                // captured.
                .filter(field -> !field.isAnnotationPresent(Disposable.class)
                        && !(field.isSynthetic()
                                && (Modifier.isStatic(field.getModifiers())
                                        || field.getName().startsWith("this$"))));
    }

    private static boolean isPlatform(Class<?> type) {
        return type.getClassLoader() == null || type.getClassLoader().equals(ClassLoader.getPlatformClassLoader());
    }

    /** Whether the class extends one of the JDK's, such as a map, whose fields cannot be looked at. */
    private static boolean isPlatformSubclass(Class<?> type) {
        Class<?> base = type;
        while (!isPlatform(base)) {
            base = base.getSuperclass();
        }
        return base != Object.class && base != Record.class;
    }

    private static String nameOf(Field field) {
        Class<?> type = field.getDeclaringClass();
        return (type.isAnonymousClass() ? type.getName() : type.getSimpleName()) + "." + field.getName();
    }
}
