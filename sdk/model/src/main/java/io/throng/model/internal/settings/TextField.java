package io.throng.model.internal.settings;

import io.throng.base.internal.text.Durations;
import io.throng.base.internal.text.SetupException;
import io.throng.model.Secret;
import io.throng.model.internal.values.Codecs;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A component of a game's record whose value a person gives as text: a setting, or a field of an admin request. */
public final class TextField {
    /** @param expected completes "'x' is not ..." */
    private record Reader(String expected, Function<String, Object> parse) {}

    private static final Map<Class<?>, Reader> READERS = Map.of(
            Boolean.class, new Reader("true or false", TextField::truth),
            Integer.class, new Reader("a whole number that fits an int", Integer::valueOf),
            Long.class, new Reader("a whole number that fits a long", Long::valueOf),
            Float.class, new Reader("a number", text -> finite(new BigDecimal(text).floatValue())),
            Double.class, new Reader("a number", text -> finite(new BigDecimal(text).doubleValue())),
            String.class, new Reader("text", text -> text),
            Secret.class, new Reader("text", Secret::of),
            Duration.class, new Reader("a time with a unit, such as 50ms, 30s, 5m or 1h", Durations::parse),
            UUID.class, new Reader("a UUID", TextField::uuid),
            Path.class, new Reader("a path", TextField::path));

    private final Method accessor;
    private final Class<?> type;
    private final Reader reader;

    TextField(RecordComponent component) {
        accessor = component.getAccessor();
        accessor.setAccessible(true);
        type = (isList() || isOptional())
                        && component.getGenericType() instanceof ParameterizedType generic
                        && generic.getActualTypeArguments()[0] instanceof Class<?> element
                ? element
                : MethodType.methodType(component.getType()).wrap().returnType();
        Reader found = type.isEnum() ? choiceOf(type) : READERS.get(type);
        if (found == null) {
            throw new SetupException(component.getDeclaringRecord().getSimpleName() + "." + name() + " is a "
                    + component.getGenericType().getTypeName()
                    + ", which cannot be given as text; use boolean, int, long, float, double, String, Secret,"
                    + " Duration, UUID, Path or an enum, or a List or an Optional of one of those");
        }
        reader = found;
    }

    /** The component's name. */
    public String name() {
        return accessor.getName();
    }

    /** The name as a setting's key: {@code roundTime} is {@code round-time}. */
    public String key() {
        return dashed(name().replaceAll("(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "-"));
    }

    /** The boxed class of the value, or of each element. */
    public Class<?> type() {
        return type;
    }

    public boolean isList() {
        return accessor.getReturnType() == List.class;
    }

    public boolean isOptional() {
        return accessor.getReturnType() == Optional.class;
    }

    public boolean isSecret() {
        return type == Secret.class;
    }

    /** Whether TOML and JSON write the value in quotes. */
    public boolean isQuoted() {
        return type != Boolean.class && !Number.class.isAssignableFrom(type);
    }

    /**
     * @param texts one for each element of a list. With none, a list, an optional or a text is empty.
     * @throws SetupException with a message that continues a sentence which starts with the field's name
     */
    public Object parse(List<String> texts) {
        if (isList()) {
            return texts.stream().map(this::parseOne).toList();
        }
        if (texts.size() > 1) {
            throw new SetupException("is given " + texts.size() + " times, but is not a list; give it once");
        }
        Optional<String> text = texts.stream().findFirst();
        return isOptional() ? text.map(this::parseOne) : parseOne(text.orElse(""));
    }

    /** The field's value in a record, as {@link #parse} would take it. A secret stays hidden. */
    public List<String> format(Record record) {
        return elementsIn(record).map(TextField::formatOne).toList();
    }

    @Nullable
    Object valueIn(Record record) {
        try {
            return accessor.invoke(record);
        } catch (ReflectiveOperationException e) {
            throw new SetupException("cannot read " + accessor + " (" + e.getCause() + ")", e);
        }
    }

    /** The elements of a list or an optional, or else the one value. */
    static Stream<?> elementsOf(@Nullable Object value) {
        if (value instanceof List<?> list) {
            return list.stream();
        }
        return value instanceof Optional<?> optional ? optional.stream() : Stream.ofNullable(value);
    }

    private Stream<?> elementsIn(Record record) {
        return elementsOf(valueIn(record));
    }

    private Object parseOne(String text) {
        try {
            return reader.parse.apply(text);
        } catch (IllegalArgumentException e) {
            throw new SetupException("has a bad value: '" + text + "' is not " + reader.expected, e);
        }
    }

    private static String formatOne(Object value) {
        if (value instanceof Duration time) {
            return Durations.format(time);
        }
        if (value instanceof Path path) {
            return path.toAbsolutePath().toString();
        }
        return value instanceof Enum<?> constant ? dashed(constant.name()) : value.toString();
    }

    private static Reader choiceOf(Class<?> type) {
        List<?> constants = List.of(type.getEnumConstants());
        List<String> names = constants.stream().map(TextField::formatOne).toList();
        return new Reader("one of " + names, text -> {
            require(names.contains(dashed(text)));
            return constants.get(names.indexOf(dashed(text)));
        });
    }

    private static String dashed(String name) {
        return name.toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private static Boolean truth(String text) {
        require(text.matches("(?i)true|false"));
        return Boolean.valueOf(text);
    }

    private static Number finite(Number number) {
        require(Double.isFinite(number.doubleValue()));
        return number;
    }

    private static UUID uuid(String text) {
        if (!Codecs.UUID_TEXT.matcher(text).matches()) {
            throw new IllegalArgumentException(text);
        }
        return UUID.fromString(text);
    }

    private static Path path(String text) {
        require(!text.isEmpty());
        return Path.of(text);
    }

    private static void require(boolean isRight) {
        if (!isRight) {
            throw new IllegalArgumentException();
        }
    }
}
