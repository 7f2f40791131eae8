package io.throng.engine.internal.persistence;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.throng.base.internal.bits.MalformedException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A checkpoint as bytes: a line with the version, length and SHA-256, and then JSON. See docs/checkpoints.md. Reading
 * and writing each make two passes over the body, the first for the checksum, so the whole file is never in memory.
 */
public final class CheckpointFormat {
    public static final int MAX_BYTES = 256 << 20;

    private static final int VERSION = 1;
    private static final String MAGIC = "throng-checkpoint ";
    private static final int MAX_HEADER_BYTES = 128;
    private static final Pattern START = Pattern.compile(MAGIC + "([1-9]\\d{0,8})\\s");
    private static final Pattern HEADER = Pattern.compile(MAGIC + VERSION + " (\\d{1,9}) ([0-9a-f]{64})\n");
    private static final ObjectMapper JSON = new ObjectMapper(JsonFactory.builder()
                    // Players' ids are JSON keys here, and must not fill Jackson's shared table of names.
                    .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
                    .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(32)
                            .maxNameLength(MAX_BYTES)
                            .maxStringLength(MAX_BYTES)
                            .build())
                    .build())
            .disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
            .disable(SerializationFeature.FLUSH_AFTER_WRITE_VALUE);

    /** Opens the same bytes each time. */
    public interface Source {
        InputStream open() throws IOException;
    }

    private CheckpointFormat() {}

    /** The file's first line, which differs whenever anything in the checkpoint does. */
    public static String header(Checkpoint checkpoint) throws IOException {
        var body = new Checksum();
        writeBody(checkpoint, body);
        if (body.length > MAX_BYTES - MAX_HEADER_BYTES) {
            throw new IOException("it would take over " + (MAX_BYTES >> 20) + " MiB");
        }
        return body.header();
    }

    /** The length of a whole file that has this {@link #header}. */
    public static long fileBytes(String header) {
        Matcher parts = HEADER.matcher(header);
        require(parts.matches(), "its first line is damaged");
        return header.length() + Long.parseLong(parts.group(1));
    }

    /** Writes the file, given its {@link #header}. */
    public static void write(Checkpoint checkpoint, String header, OutputStream out) throws IOException {
        out.write(header.getBytes(US_ASCII));
        writeBody(checkpoint, out);
    }

    public static byte[] encode(Checkpoint checkpoint) {
        var file = new ByteArrayOutputStream();
        try {
            write(checkpoint, header(checkpoint), file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return file.toByteArray();
    }

    /** Makes a whole file from a JSON body, by putting the header line before it. */
    public static byte[] seal(byte[] body) {
        var checksum = new Checksum();
        checksum.write(body, 0, body.length);
        byte[] header = checksum.header().getBytes(US_ASCII);
        return ByteBuffer.allocate(header.length + body.length)
                .put(header)
                .put(body)
                .array();
    }

    /** @throws MalformedException with the cause, unless the file is whole and of this version */
    public static Checkpoint read(Source file) throws IOException {
        int headerBytes = verify(file);
        try (InputStream in = file.open()) {
            in.skipNBytes(headerBytes);
            try (JsonParser body = JSON.createParser(new InputStreamReader(in, UTF_8.newDecoder()))) {
                return readBody(body);
            }
        } catch (JsonProcessingException e) {
            throw new MalformedException("its body is not valid JSON: " + e.getOriginalMessage());
        } catch (CharacterCodingException e) {
            throw new MalformedException("its body is not UTF-8");
        }
    }

    /** As {@link #read}. */
    public static Checkpoint decode(byte[] file) {
        try {
            return read(() -> new ByteArrayInputStream(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** One value as a line of JSON. */
    static String print(JsonNode value) {
        try {
            // Jackson escapes a lone surrogate when it writes bytes, but not when it writes a string.
            return new String(JSON.writeValueAsBytes(value), UTF_8);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    static JsonNode parse(String printed) {
        try {
            return JSON.readTree(printed);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns the length of the first line. */
    private static int verify(Source file) throws IOException {
        try (InputStream in = file.open()) {
            byte[] first = in.readNBytes(MAX_HEADER_BYTES);
            String start = new String(first, US_ASCII);
            Matcher version = START.matcher(start);
            require(first.length > 0, "it is empty");
            require(version.lookingAt(), "it does not start as a checkpoint does");
            require(
                    version.group(1).equals(String.valueOf(VERSION)),
                    "a newer Throng wrote it in version " + version.group(1) + ", and this one reads version "
                            + VERSION);
            Matcher header = HEADER.matcher(start);
            require(header.lookingAt(), "its first line is damaged");
            var body = new Checksum();
            body.write(first, header.end(), first.length - header.end());
            in.transferTo(body);
            int length = Integer.parseInt(header.group(1));
            require(
                    body.length == length,
                    (body.length < length ? "it is cut short" : "it is too long") + ", with " + body.length
                            + " bytes after its first line where there should be " + length);
            require(body.sha256().equals(header.group(2)), "it is damaged, since its checksum does not match");
            return header.end();
        }
    }

    private static void writeBody(Checkpoint checkpoint, OutputStream body) throws IOException {
        Map<List<SavedActor.Heading>, List<SavedActor.Heading>> headings = new HashMap<>();
        try (JsonGenerator out = JSON.createGenerator(body)) {
            out.writeStartObject();
            out.writeStringField("world", checkpoint.world());
            out.writeObjectField("bans", checkpoint.bans());
            out.writeObjectFieldStart("actors");
            for (var actor : checkpoint.actors().entrySet()) {
                out.writeArrayFieldStart(actor.getKey());
                actor.getValue().compact(headings).write(out);
                out.writeEndArray();
            }
            out.writeEndObject();
            out.writeEndObject();
        }
        body.write('\n');
    }

    /** Reads the actors one at a time to save memory. An empty object takes their place in the tree whose keys are checked. */
    private static Checkpoint readBody(JsonParser in) throws IOException {
        Map<String, SavedActor> actors = new LinkedHashMap<>();
        ObjectNode root = JSON.createObjectNode();
        if (in.nextToken() == JsonToken.START_OBJECT) {
            for (String field = in.nextFieldName(); field != null; field = in.nextFieldName()) {
                if (in.nextToken() == JsonToken.START_OBJECT && field.equals("actors")) {
                    root.putObject(field);
                    readActors(in, actors);
                } else {
                    root.set(field, JSON.readTree(in));
                }
            }
        }
        requireFields(root, "its body", "world", "bans", "actors");
        require(in.nextToken() == null, "its body is not valid JSON: more follows its end");
        require(root.get("bans").isObject() && root.get("actors").isObject(), "its bans or actors are not an object");
        Map<String, String> bans = new LinkedHashMap<>();
        root.get("bans").properties().forEach(ban -> bans.put(ban.getKey(), text(ban.getValue(), "a ban's reason")));
        return new Checkpoint(text(root.get("world"), "its world"), bans, actors);
    }

    private static void readActors(JsonParser in, Map<String, SavedActor> actors) throws IOException {
        Map<List<SavedActor.Heading>, List<SavedActor.Heading>> headings = new HashMap<>();
        for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
            in.nextToken();
            List<SavedValue> values = readValues(JSON.readTree(in));
            actors.put(name, new SavedActor(() -> values).compact(headings));
        }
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

    /** Requires exactly these keys. An unknown key is refused, because the next checkpoint would silently drop it. */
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

    static void require(boolean condition, String problem) {
        if (!condition) {
            throw new MalformedException(problem);
        }
    }

    /** Keeps only the length and the hash of what is written to it. */
    private static final class Checksum extends OutputStream {
        private final MessageDigest digest;
        long length;

        Checksum() {
            try {
                digest = MessageDigest.getInstance("SHA-256");
            } catch (NoSuchAlgorithmException e) {
                throw new IllegalStateException("every JDK has SHA-256", e);
            }
        }

        @Override
        public void write(int next) {
            digest.update((byte) next);
            length++;
        }

        @Override
        public void write(byte[] bytes, int offset, int count) {
            digest.update(bytes, offset, count);
            length += count;
        }

        /** Call this only once, since it resets the digest. */
        String sha256() {
            return HexFormat.of().formatHex(digest.digest());
        }

        String header() {
            return MAGIC + VERSION + " " + length + " " + sha256() + "\n";
        }
    }
}
