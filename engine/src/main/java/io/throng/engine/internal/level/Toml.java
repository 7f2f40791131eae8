package io.throng.engine.internal.level;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import com.fasterxml.jackson.dataformat.toml.TomlReadFeature;
import io.throng.model.internal.settings.SetupException;
import java.time.DateTimeException;
import java.util.List;

/** A parsed file. The parser keeps no positions, so a mistake is placed by finding how much of the file first holds it. */
final class Toml {
    // Otherwise a date would read as text.
    private static final TomlMapper PARSER =
            TomlMapper.builder().enable(TomlReadFeature.PARSE_JAVA_TIME).build();

    private final String source;
    private final List<String> lines;
    private final JsonNode root;

    Toml(LevelText level) {
        source = level.source();
        String text = level.text().startsWith("\uFEFF") ? level.text().substring(1) : level.text();
        lines = text.lines().toList();
        try {
            root = PARSER.readTree(String.join("\n", lines));
        } catch (JsonProcessingException e) {
            throw syntaxMistake(
                    e.getLocation() == null ? lines.size() : e.getLocation().getLineNr(), e.getOriginalMessage());
        } catch (DateTimeException e) {
            throw syntaxMistake(lines.size(), String.valueOf(e.getMessage()));
        }
    }

    Node root() {
        return new Node(this, JsonPointer.empty(), "", root);
    }

    SetupException mistake(int line, String problem) {
        return new SetupException(source + ", line " + line + ": " + problem);
    }

    /** Where the entry that holds this value starts, or its table if the value is missing. */
    int lineOf(JsonPointer pointer) {
        JsonPointer present = root.at(pointer).isMissingNode() ? pointer.head() : pointer;
        int without = 0;
        for (int with = lines.size(); without + 1 < with; ) {
            int middle = (without + with) >>> 1;
            if (!parse(wholeLines(middle)).at(present).isMissingNode()) {
                with = middle;
            } else {
                without = middle;
            }
        }
        return wholeLines(without) + 1;
    }

    /** The parser may have read on past the mistake, to the next thing that is not blank. */
    private SetupException syntaxMistake(int reached, String message) {
        int line = Math.min(Math.min(reached, lines.size()), wholeLines(Math.min(reached, lines.size())) + 1);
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
            return PARSER.readTree(String.join("\n", lines.subList(0, count)));
        } catch (JsonProcessingException | DateTimeException e) {
            return MissingNode.getInstance();
        }
    }
}
