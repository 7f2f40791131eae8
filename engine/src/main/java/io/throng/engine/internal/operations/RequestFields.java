package io.throng.engine.internal.operations;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.throng.base.internal.text.SetupException;
import io.throng.model.internal.settings.TextField;
import io.throng.model.internal.settings.TextRecord;
import java.net.URLDecoder;
import java.util.List;

/** The fields of a request to one of the game's routes. Each mistake of the caller's is a {@link SetupException}. */
final class RequestFields {
    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    private final JsonNode json;

    /** A query does not say which of its fields are lists, so each is held as one. */
    private final boolean isQuery;

    private RequestFields(JsonNode json, boolean isQuery) {
        this.json = json;
        this.isQuery = isQuery;
    }

    static RequestFields ofQuery(String query) {
        ObjectNode json = JSON.createObjectNode();
        for (String pair : query.split("&", -1)) {
            if (!pair.isEmpty()) {
                String[] parts = pair.split("=", 2);
                json.withArrayProperty(decode(parts[0])).add(parts.length == 1 ? "" : decode(parts[1]));
            }
        }
        return new RequestFields(json, true);
    }

    static RequestFields ofBody(String body) {
        try {
            JsonNode json = JSON.readTree(body);
            if (!json.isObject() && !json.isMissingNode()) {
                throw new SetupException("the body is not a JSON object; send one");
            }
            return new RequestFields(json, false);
        } catch (JsonProcessingException e) {
            throw new SetupException(JsonMistakes.describe(e), e);
        }
    }

    Record as(TextRecord type) {
        List<String> names = type.fields().stream().map(TextField::name).toList();
        json.fieldNames().forEachRemaining(name -> {
            if (!names.contains(name)) {
                throw new SetupException("'" + name + "' is not a field here; use " + names);
            }
        });
        return type.create(field -> {
            try {
                return field.parse(textsOf(field));
            } catch (SetupException e) {
                throw new SetupException("'" + field.name() + "' " + e.getMessage(), e);
            }
        });
    }

    private List<String> textsOf(TextField field) {
        if (!json.hasNonNull(field.name())) {
            if (field.isList() || field.isOptional()) {
                return List.of();
            }
            throw new SetupException("is missing; give it a value");
        }
        JsonNode value = json.get(field.name());
        List<JsonNode> elements = value.isArray() && (isQuery || field.isList())
                ? value.valueStream().toList()
                : List.of(value);
        for (JsonNode element : elements) {
            if (!element.isValueNode() || element.isNull()) {
                throw new SetupException("has to be " + (field.isList() ? "a list of plain values" : "one value"));
            }
            // UTF-8 encodes half a surrogate pair as a question mark, which could give another player's name.
            if (field.isQuoted() && !(element.isTextual() && UTF_8.newEncoder().canEncode(element.asText()))) {
                throw new SetupException("has to be text in quotes");
            }
        }
        return elements.stream().map(JsonNode::asText).toList();
    }

    private static String decode(String text) {
        try {
            return URLDecoder.decode(text, UTF_8);
        } catch (IllegalArgumentException e) {
            throw new SetupException("the query has a bad % escape; write a percent sign as %25", e);
        }
    }
}
