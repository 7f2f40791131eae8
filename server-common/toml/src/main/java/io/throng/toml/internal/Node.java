package io.throng.toml.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.throng.base.internal.text.SetupException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A value in a TOML file. A node knows its place in the file, so its accessors can throw a message that names the line
 * and the keys. A large level has millions of nodes, so each holds only its parent and its key or index in that parent.
 */
public record Node(
        Toml file, @Nullable Node parent, @Nullable String key, int index, JsonNode json) {
    private static final int SHOWN_CHARS = 60;

    public boolean isPresent() {
        return !json.isMissingNode();
    }

    public Node get(String name) {
        return new Node(file, this, name, 0, json.path(name));
    }

    /** Removes a value that has been read from this table, since the parsed tree takes most of a large level's memory. */
    public void forget(String name) {
        ((ObjectNode) json).remove(name);
    }

    /** The keys that lead to this value, such as {@code actors.door.position[0]}. */
    public String path() {
        if (parent == null) {
            return "";
        }
        String above = parent.path();
        return key == null
                ? above + "[" + index + "]"
                : (above.isEmpty() ? "" : above + ".") + (key.matches("[\\w-]+") ? key : quote(key));
    }

    /** The values that lead from the root down to this one, without the root. */
    List<Node> lineage() {
        return parent == null
                ? List.of()
                : Stream.concat(parent.lineage().stream(), Stream.of(this)).toList();
    }

    /** A table's entries in the file's order. A table that is absent has none. */
    public Map<String, Node> table() {
        expect(!isPresent() || json.isObject(), "a table");
        Map<String, Node> entries = new LinkedHashMap<>();
        json.fieldNames().forEachRemaining(name -> entries.put(name, get(name)));
        return entries;
    }

    public void allowOnly(List<String> keys) {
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

    public List<Node> list(int size, String what) {
        expect(json.isArray() && json.size() == size, what);
        return list();
    }

    public String string() {
        expect(json.isTextual(), "text in quotes");
        return json.textValue();
    }

    public boolean bool() {
        expect(json.isBoolean(), "true or false");
        return json.booleanValue();
    }

    public long whole(long min, long max) {
        expect(
                json.isIntegralNumber()
                        && json.canConvertToLong()
                        && json.longValue() >= min
                        && json.longValue() <= max,
                "a whole number from " + min + " to " + max);
        return json.longValue();
    }

    public double number() {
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

    /** This value's file and line, such as {@code level.toml, line 3}. */
    public String place() {
        return file.placeOf(this);
    }

    public SetupException mistake(String problem) {
        return new SetupException(place() + ": " + path() + " " + problem);
    }

    /** Quoted and escaped, so that nothing in a file can pass for a line of the log. */
    public static String quote(String text) {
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
