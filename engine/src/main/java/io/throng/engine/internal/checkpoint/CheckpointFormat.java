package io.throng.engine.internal.checkpoint;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import io.throng.model.internal.bits.BitReader;
import io.throng.model.internal.bits.MalformedException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A checkpoint as bytes: a line with the version, length and SHA-256, and then JSON. See docs/checkpoints.md. */
public final class CheckpointFormat {
    public static final int MAX_BYTES = 256 << 20;

    private static final int VERSION = 1;
    private static final String MAGIC = "throng-checkpoint ";
    private static final int MAX_HEADER_BYTES = 128;
    private static final Pattern START = Pattern.compile(MAGIC + "([1-9]\\d{0,8})\\s");
    private static final Pattern HEADER = Pattern.compile(MAGIC + VERSION + " (\\d{1,9}) ([0-9a-f]{64})\n");
    private static final ObjectMapper JSON = new ObjectMapper(JsonFactory.builder()
                    // Players choose their ids, so those must not fill a shared table of names.
                    .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
                    .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(32)
                            .maxNameLength(MAX_BYTES)
                            .maxStringLength(MAX_BYTES)
                            .build())
                    .build())
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .disable(SerializationFeature.FLUSH_AFTER_WRITE_VALUE);

    private CheckpointFormat() {}

    public static byte[] encode(Checkpoint checkpoint) {
        var body = new ByteArrayOutputStream();
        try (JsonGenerator out = JSON.createGenerator(body)) {
            write(checkpoint, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        body.write('\n');
        return seal(body.toByteArray());
    }

    /** Puts the first line before a body. */
    public static byte[] seal(byte[] body) {
        byte[] header = (MAGIC + VERSION + " " + body.length + " " + sha256(body) + "\n").getBytes(US_ASCII);
        return ByteBuffer.allocate(header.length + body.length)
                .put(header)
                .put(body)
                .array();
    }

    /** @throws MalformedException with the cause, unless the file is whole and of this version */
    public static Checkpoint decode(byte[] file) {
        try {
            return read(JSON.readTree(BitReader.utf8(unseal(file))));
        } catch (JsonProcessingException e) {
            throw new MalformedException("its body is not valid JSON: " + e.getOriginalMessage());
        }
    }

    private static byte[] unseal(byte[] file) {
        String start = new String(file, 0, Math.min(file.length, MAX_HEADER_BYTES), US_ASCII);
        Matcher version = START.matcher(start);
        require(file.length > 0, "it is empty");
        require(version.lookingAt(), "it does not start as a checkpoint does");
        require(
                version.group(1).equals(String.valueOf(VERSION)),
                "a newer Throng wrote it in version " + version.group(1) + ", and this one reads version " + VERSION);
        Matcher header = HEADER.matcher(start);
        require(header.lookingAt(), "its first line is damaged");
        byte[] body = Arrays.copyOfRange(file, header.end(), file.length);
        int length = Integer.parseInt(header.group(1));
        require(
                body.length == length,
                (body.length < length ? "it is cut short" : "it is too long") + ", with " + body.length
                        + " bytes after its first line where there should be " + length);
        require(sha256(body).equals(header.group(2)), "it is damaged, since its checksum does not match");
        return body;
    }

    private static void write(Checkpoint checkpoint, JsonGenerator out) throws IOException {
        out.writeStartObject();
        out.writeStringField("world", checkpoint.world());
        out.writeObjectField("bans", checkpoint.bans());
        out.writeObjectFieldStart("actors");
        for (var actor : checkpoint.actors().entrySet()) {
            out.writeArrayFieldStart(actor.getKey());
            for (SavedValue saved : actor.getValue()) {
                out.writeStartObject();
                out.writeStringField("property", saved.property());
                out.writeStringField("type", saved.type());
                out.writeObjectField("value", saved.value());
                out.writeEndObject();
            }
            out.writeEndArray();
        }
        out.writeEndObject();
        out.writeEndObject();
    }

    private static Checkpoint read(JsonNode root) {
        requireFields(root, "its body", "world", "bans", "actors");
        require(root.get("bans").isObject() && root.get("actors").isObject(), "its bans or actors are not an object");
        Map<String, String> bans = new LinkedHashMap<>();
        root.get("bans").properties().forEach(ban -> bans.put(ban.getKey(), text(ban.getValue(), "a ban's reason")));
        Map<String, List<SavedValue>> actors = new LinkedHashMap<>();
        root.get("actors").properties().forEach(actor -> actors.put(actor.getKey(), readValues(actor.getValue())));
        return new Checkpoint(text(root.get("world"), "its world"), bans, actors);
    }

    private static List<SavedValue> readValues(JsonNode list) {
        require(list.isArray(), "an actor's values are not a list");
        List<SavedValue> values = new ArrayList<>(list.size());
        for (JsonNode saved : list) {
            requireFields(saved, "a value", "property", "type", "value");
            values.add(new SavedValue(
                    text(saved.get("property"), "a property's name"),
                    text(saved.get("type"), "a property's type"),
                    saved.get("value")));
        }
        return values;
    }

    /** No others either, since the next checkpoint would drop them. */
    private static void requireFields(JsonNode node, String what, String... names) {
        if (!node.isObject()
                || node.size() != names.length
                || !Arrays.stream(names).allMatch(node::has)) {
            throw new MalformedException(what + " is not an object with exactly " + Arrays.toString(names));
        }
    }

    private static String text(JsonNode node, String what) {
        if (!node.isTextual()) {
            throw new MalformedException(what + " is not a string");
        }
        return node.textValue();
    }

    private static void require(boolean condition, String problem) {
        if (!condition) {
            throw new MalformedException(problem);
        }
    }

    private static String sha256(byte[] body) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(body));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }
}
