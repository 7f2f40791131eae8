package io.throng.admin.internal.http;

import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.throng.engine.internal.operations.JsonMistakes;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** A request's JSON object. An empty body has no fields, and a field that is null is absent. */
public final class Body {
    static final int MAX_BYTES = 16 * 1024;
    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    private final JsonNode json;

    private Body(JsonNode json) {
        this.json = json;
    }

    /** @throws Refusal unless the bytes are an object with no other fields than these */
    public static Body read(byte[] bytes, List<String> fields) {
        JsonNode json;
        try {
            json = JSON.readTree(bytes);
        } catch (JsonProcessingException e) {
            throw bad(JsonMistakes.describe(e));
        } catch (IOException e) {
            throw bad("the body is not UTF-8");
        }
        if (!json.isObject() && !json.isMissingNode()) {
            throw bad("the body is not a JSON object; use one with " + fields);
        }
        json.fieldNames().forEachRemaining(field -> {
            if (!fields.contains(field)) {
                throw bad("'" + field + "' is not a field here; use " + fields);
            }
        });
        return new Body(json);
    }

    public String text(String field, int maxBytes) {
        return optionalText(field, maxBytes)
                .filter(text -> !text.isEmpty())
                .orElseThrow(() -> bad("'" + field + "' is missing or empty; give it as text"));
    }

    public Optional<String> optionalText(String field, int maxBytes) {
        return find(field).map(value -> {
            // UTF-8 encodes half a surrogate pair as a question mark, which could give another player's name.
            if (!value.isTextual()
                    || !UTF_8.newEncoder().canEncode(value.textValue())
                    || value.textValue().getBytes(UTF_8).length > maxBytes) {
                throw bad("'" + field + "' has to be text of at most " + maxBytes + " bytes");
            }
            return value.textValue();
        });
    }

    /** As {@link #optionalText}, but a whole number is taken as its digits. */
    public Optional<String> optionalTextOrWhole(String field, int maxBytes) {
        return find(field).flatMap(value -> {
            if (!value.isIntegralNumber() && !value.isTextual()) {
                throw bad("'" + field + "' has to be a whole number, or text in quotes");
            }
            return value.isTextual() ? optionalText(field, maxBytes) : Optional.of(value.asText());
        });
    }

    public Optional<Integer> optionalInt(String field, int min, int max) {
        return find(field).map(value -> {
            if (!value.isInt() || value.intValue() < min || value.intValue() > max) {
                throw bad("'" + field + "' has to be a whole number from " + min + " to " + max);
            }
            return value.intValue();
        });
    }

    public Optional<Double> optionalNumber(String field) {
        return find(field).map(value -> {
            if (!value.isNumber()) {
                throw bad("'" + field + "' has to be a number");
            }
            return value.doubleValue();
        });
    }

    public Optional<Boolean> optionalBoolean(String field) {
        return find(field).map(value -> {
            if (!value.isBoolean()) {
                throw bad("'" + field + "' has to be true or false");
            }
            return value.booleanValue();
        });
    }

    public Optional<List<String>> optionalTexts(String field) {
        return find(field).map(value -> {
            if (!value.isArray() || !value.valueStream().allMatch(JsonNode::isTextual)) {
                throw bad("'" + field + "' has to be a list of texts");
            }
            return value.valueStream().map(JsonNode::textValue).toList();
        });
    }

    private Optional<JsonNode> find(String field) {
        return json.hasNonNull(field) ? Optional.of(json.get(field)) : Optional.empty();
    }

    private static Refusal bad(String problem) {
        return new Refusal(HTTP_BAD_REQUEST, problem);
    }
}
