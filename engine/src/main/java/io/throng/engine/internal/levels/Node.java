package io.throng.engine.internal.levels;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.throng.model.internal.settings.SetupException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A value in a TOML file, which knows where it is and so can refuse itself. A large level has millions of them, so each holds
 * only its parent and its key or index there.
 */
public record Node(
        Toml file, @Nullable Node parent, @Nullable String key, int index, JsonNode json) {
    private static final int SHOWN_CHARS = 60;

    boolean isPresent() {
        return !json.isMissingNode();
    }

    Node get(String name) {
        return new Node(file, this, name, 0, json.path(name));
    }

    /** As a message names it. */
    String path() {
        if (parent == null) {
            return "";
        }
        String above = parent.path();
        return key == null
                ? above + "[" + index + "]"
                : (above.isEmpty() ? "" : above + ".") + (key.matches("[\\w-]+") ? key : quote(key));
    }

    private JsonPointer pointer() {
        if (parent == null) {
            return JsonPointer.empty();
        }
        return key == null
                ? parent.pointer().appendIndex(index)
                : parent.pointer().appendProperty(key);
    }

    /** A table's entries in the file's order. A table that is absent has none. */
    public Map<String, Node> table() {
        expect(!isPresent() || json.isObject(), "a table");
        Map<String, Node> entries = new LinkedHashMap<>();
        json.fieldNames().forEachRemaining(name -> entries.put(name, get(name)));
        return entries;
    }

    void allowOnly(List<String> keys) {
        table().forEach((name, value) -> {
            if (!keys.contains(name)) {
                throw value.mistake("is not known; use " + String.join(", ", keys));
            }
        });
    }

    public List<Node> list() {
        expect(json.isArray(), "a list in [ ]");
        return IntStream.range(0, json.size())
                .mapToObj(i -> new Node(file, this, null, i, json.get(i)))
                .toList();
    }

    List<Node> list(int size, String what) {
        expect(json.isArray() && json.size() == size, what);
        return list();
    }

    String string() {
        expect(json.isTextual(), "text in quotes");
        return json.textValue();
    }

    boolean bool() {
        expect(json.isBoolean(), "true or false");
        return json.booleanValue();
    }

    long whole(long min, long max) {
        expect(
                json.isIntegralNumber()
                        && json.canConvertToLong()
                        && json.longValue() >= min
                        && json.longValue() <= max,
                "a whole number from " + min + " to " + max);
        return json.longValue();
    }

    double number() {
        expect(
                json.isNumber()
                        && (!json.isIntegralNumber() || json.canConvertToLong())
                        && Double.isFinite(json.doubleValue()),
                "a finite number");
        return json.doubleValue();
    }

    public void expect(boolean isRight, String what) {
        if (!isRight) {
            throw mistake(isPresent() ? "is " + shorten(show(json)) + "; use " + what : "is missing; give " + what);
        }
    }

    public int line() {
        return file.lineOf(pointer());
    }

    public SetupException mistake(String problem) {
        return file.mistake(line(), path() + " " + problem);
    }

    /** Quoted and escaped, so that nothing in a file can pass for a line of the log. */
    static String quote(String text) {
        return shorten(TextNode.valueOf(text).toString());
    }

    private static String show(JsonNode value) {
        if (value.isArray()) {
            return value.valueStream().map(Node::show).collect(Collectors.joining(", ", "[", "]"));
        }
        return value.isObject() ? "a table" : value.isTextual() ? value.toString() : value.asText();
    }

    private static String shorten(String text) {
        return text.length() > SHOWN_CHARS ? text.substring(0, SHOWN_CHARS) + "..." : text;
    }
}
