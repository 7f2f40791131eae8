package io.throng.model.internal.settings;

import io.throng.base.internal.text.SetupException;
import io.throng.model.Secret;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A game's record whose components are all {@link TextField}s. */
public final class TextRecord {
    private static final ClassValue<TextRecord> KNOWN = new ClassValue<>() {
        @Override
        protected TextRecord computeValue(Class<?> type) {
            return new TextRecord(type);
        }
    };

    private final List<TextField> fields;
    private final Constructor<?> constructor;

    private TextRecord(Class<?> type) {
        RecordComponent[] components = type.getRecordComponents();
        fields = Stream.of(components).map(TextField::new).toList();
        try {
            constructor = type.getDeclaredConstructor(
                    Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException(type + " has no canonical constructor", e);
        }
        constructor.setAccessible(true);
    }

    /** @throws SetupException if a component has a type that cannot be given as text */
    public static TextRecord of(Class<? extends Record> type) {
        return KNOWN.get(type);
    }

    public List<TextField> fields() {
        return fields;
    }

    /** @throws SetupException with the constructor's own message, less any secret, if the constructor throws */
    @SuppressWarnings("UnusedException") // The cause's message may hold a secret.
    public Record create(Function<TextField, @Nullable Object> valueOf) {
        Object[] values = fields.stream().map(valueOf).toArray();
        try {
            return (Record) constructor.newInstance(values);
        } catch (InvocationTargetException e) {
            Throwable cause = e.getTargetException();
            String message = Objects.requireNonNullElse(cause.getMessage(), cause.toString());
            for (Object value : Stream.of(values).flatMap(TextField::elementsOf).toList()) {
                if (value instanceof Secret secret && !secret.reveal().isEmpty()) {
                    message = message.replace(secret.reveal(), secret.toString());
                }
            }
            throw new SetupException(message);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("cannot call " + constructor, e);
        }
    }
}
