package io.throng.engine.internal.operations;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import io.throng.base.internal.text.Durations;
import io.throng.model.Secret;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.Temporal;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What one of the game's routes answers.
 *
 * @param allowed the methods that the route takes, if the request had another
 */
public record RouteAnswer(int status, String json, @Nullable String allowed) {
    private static final ObjectMapper JSON = new ObjectMapper()
            .registerModule(new SimpleModule()
                    .addSerializer(Secret.class, ToStringSerializer.instance)
                    .addSerializer(Path.class, ToStringSerializer.instance)
                    .addSerializer(Temporal.class, ToStringSerializer.instance)
                    .addSerializer(Duration.class, writing(Durations::format))
                    .addSerializer(Optional.class, writing(value -> ((Optional<?>) value).orElse(null))));

    static RouteAnswer of(int status, Object value) {
        try {
            return new RouteAnswer(status, JSON.writeValueAsString(value), null);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(
                    "a " + value.getClass().getName()
                            + " cannot be written as JSON; answer with records, maps, lists, text and numbers",
                    e);
        }
    }

    static RouteAnswer error(int status, String problem) {
        return of(status, Map.of("error", problem));
    }

    private static <T> JsonSerializer<T> writing(Function<T, @Nullable Object> instead) {
        return new JsonSerializer<>() {
            @Override
            public void serialize(T value, JsonGenerator out, SerializerProvider provider) throws IOException {
                provider.defaultSerializeValue(instead.apply(value), out);
            }
        };
    }
}
