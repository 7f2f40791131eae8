package io.throng.toml.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import com.fasterxml.jackson.dataformat.toml.TomlReadFeature;
import io.throng.base.internal.text.Escapes;
import io.throng.base.internal.text.SetupException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.time.DateTimeException;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlTable;
import org.tomlj.TomlVersion;

/**
 * A parsed TOML file. Jackson parses it in little memory, but keeps no positions. To find a mistake's line, tomlj
 * parses the file again, which takes about 150 times the file's size in memory. A mistake in a file that is too large
 * for that is named by its keys alone.
 */
public final class Toml {
    private static final int MAX_PLACED_CHARS = 1 << 20;

    // Otherwise a date would read as text.
    private static final TomlMapper PARSER =
            TomlMapper.builder().enable(TomlReadFeature.PARSE_JAVA_TIME).build();

    private final String source;
    private final String text;
    private final JsonNode root;
    private @Nullable TomlParseResult placed;

    /** @param source what to call the file in messages */
    public Toml(String source, String text) {
        this.source = source;
        // Accepts every kind of line end, although TOML itself forbids the bare carriage returns of an old Mac.
        this.text = text.replaceAll("\r\n?", "\n");
        try {
            root = PARSER.readTree(this.text);
        } catch (JsonProcessingException e) {
            throw syntaxMistake(e.getLocation() == null ? 0 : e.getLocation().getLineNr(), e.getOriginalMessage());
        } catch (DateTimeException e) {
            throw syntaxMistake(0, String.valueOf(e.getMessage()));
        }
    }

    /** Reads a file's text, which has to be UTF-8 and may start with a byte order mark. */
    public static String readText(String source, InputStream in, int maxBytes) throws IOException {
        ByteBuffer bytes = ByteBuffer.wrap(
                BOMInputStream.builder().setInputStream(in).get().readNBytes(maxBytes + 1));
        if (bytes.remaining() > maxBytes) {
            throw new SetupException(source + " is far too large, at over " + FileUtils.byteCountToDisplaySize(maxBytes)
                    + "; check the path");
        }
        try {
            return UTF_8.newDecoder().decode(bytes).toString();
        } catch (CharacterCodingException e) {
            // The bad byte is included, so that its line is counted even if it starts that line.
            long line = new String(bytes.array(), 0, bytes.position() + 1, UTF_8)
                    .lines()
                    .count();
            throw new SetupException(source + ", line " + line + ": this is not UTF-8; save the file as that", e);
        }
    }

    public Node root() {
        return new Node(this, null, null, 0, root);
    }

    /** The file and the line of the entry that holds a value, or of its table if the value is missing. */
    String placeOf(Node node) {
        TomlParseResult again = placed();
        Object container = again;
        int line = 0;
        for (Node step : node.lineage()) {
            String key = step.key();
            if (key != null && container instanceof TomlTable table && table.contains(List.of(key))) {
                line = requireNonNull(table.inputPositionOf(List.of(key))).line();
                container = table.get(List.of(key));
            } else {
                // tomlj leaves out a value that it refuses, such as an integer of over 64 bits.
                boolean isRefused = key != null && step.isPresent() && again != null && again.hasErrors();
                line = isRefused
                        ? requireNonNull(again).errors().get(0).position().line()
                        : line;
                break;
            }
        }
        return at(line);
    }

    /** Jackson may have read on past the mistake, so tomlj's line is preferred. */
    private SetupException syntaxMistake(int reachedLine, String message) {
        TomlParseResult again = placed();
        int line = again != null && again.hasErrors()
                ? again.errors().get(0).position().line()
                : reachedLine;
        return new SetupException(at(line) + ": this is not TOML ("
                + Escapes.line(message.lines().findFirst().orElse("")) + ")");
    }

    private String at(int line) {
        return line > 0 ? source + ", line " + line : source;
    }

    private @Nullable TomlParseResult placed() {
        if (placed == null && text.length() <= MAX_PLACED_CHARS) {
            placed = org.tomlj.Toml.parse(text, TomlVersion.V1_0_0);
        }
        return placed;
    }
}
