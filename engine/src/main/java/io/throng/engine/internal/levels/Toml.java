package io.throng.engine.internal.levels;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BigIntegerNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import com.fasterxml.jackson.dataformat.toml.TomlReadFeature;
import io.throng.model.internal.settings.SetupException;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.util.Iterator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A parsed file. The parser keeps no positions, so a mistake is placed by finding how much of the file first holds it. */
public final class Toml {
    // Otherwise a date would read as text.
    private static final TomlMapper PARSER =
            TomlMapper.builder().enable(TomlReadFeature.PARSE_JAVA_TIME).build();

    private static final Pattern NINETEEN_DIGITS = Pattern.compile("(?<![\\w.])-?\\d(?:_?\\d){18}(?![\\w.])");

    private final String source;
    /** With line feeds only, and none at its end. */
    private final String text;

    /** Where each line ends in the text. */
    private final int[] lineEnds;

    private final JsonNode root;

    public Toml(LevelText level) {
        source = level.source();
        text = level.text()
                .replaceFirst("^\uFEFF", "")
                .replaceAll("\r\n?", "\n")
                .replaceFirst("\n\\z", "");
        lineEnds = IntStream.rangeClosed(0, text.length())
                .filter(at -> at == text.length() || text.charAt(at) == '\n')
                .toArray();
        try {
            root = readExactly(text);
        } catch (JsonProcessingException e) {
            throw syntaxMistake(
                    e.getLocation() == null ? lineEnds.length : e.getLocation().getLineNr(), e.getOriginalMessage());
        } catch (DateTimeException e) {
            throw syntaxMistake(lineEnds.length, String.valueOf(e.getMessage()));
        }
    }

    public Node root() {
        return new Node(this, null, null, 0, root);
    }

    SetupException mistake(int line, String problem) {
        return new SetupException(source + ", line " + line + ": " + problem);
    }

    /** Where the entry that holds this value starts, or its table if the value is missing. */
    int lineOf(JsonPointer pointer) {
        JsonPointer present = root.at(pointer).isMissingNode() ? pointer.head() : pointer;
        int without = 0;
        for (int with = lineEnds.length; without + 1 < with; ) {
            int middle = (without + with) >>> 1;
            if (!parse(wholeLines(middle)).at(present).isMissingNode()) {
                with = middle;
            } else {
                without = middle;
            }
        }
        return wholeLines(without) + 1;
    }

    /**
     * Jackson 2.22 drops the leading digits of an integer that has nineteen, and the sign of one that has more. So a file
     * with a run of nineteen is read again with a twentieth after each that holds its sign. What changes is an integer.
     */
    private static JsonNode readExactly(String text) throws JsonProcessingException {
        String padded = NINETEEN_DIGITS
                .matcher(text)
                .replaceAll(digits -> digits.group() + (digits.group().startsWith("-") ? 1 : 0));
        JsonNode read = PARSER.readTree(text);
        return padded.equals(text) ? read : mend(read, PARSER.readTree(padded));
    }

    private static JsonNode mend(JsonNode read, JsonNode padded) {
        Iterator<JsonNode> twins = padded.elements();
        if (read instanceof ObjectNode table) {
            table.properties().forEach(entry -> entry.setValue(mend(entry.getValue(), twins.next())));
        } else if (read instanceof ArrayNode list) {
            for (int i = 0; i < list.size(); i++) {
                list.set(i, mend(list.get(i), twins.next()));
            }
        } else if (read.isIntegralNumber() && !read.equals(padded)) {
            BigInteger digits = padded.bigIntegerValue().abs();
            BigInteger size = digits.divide(BigInteger.TEN);
            return BigIntegerNode.valueOf(digits.testBit(0) ? size.negate() : size);
        }
        return read;
    }

    /** The parser may have read on past the mistake, to the next thing that is not blank. */
    private SetupException syntaxMistake(int reached, String message) {
        int line = Math.min(Math.min(reached, lineEnds.length), wholeLines(Math.min(reached, lineEnds.length)) + 1);
        String reason = message.lines().findFirst().orElse("").replaceAll("\\p{Cntrl}", "?");
        return mistake(
                line, "this is not TOML (" + reason + ")" + (reached > line + 1 ? ", noticed at line " + reached : ""));
    }

    /** The most lines, up to {@code count}, that parse by themselves. */
    private int wholeLines(int count) {
        int whole = count;
        while (whole > 0 && parse(whole).isMissingNode()) {
            whole--;
        }
        return whole;
    }

    private JsonNode parse(int count) {
        try {
            return PARSER.readTree(text.substring(0, count == 0 ? 0 : lineEnds[count - 1]));
        } catch (JsonProcessingException | DateTimeException e) {
            return MissingNode.getInstance();
        }
    }
}
