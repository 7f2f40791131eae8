package io.throng.cli.internal.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.throng.engine.internal.levels.LevelText;
import io.throng.engine.internal.levels.Node;
import io.throng.engine.internal.levels.Toml;
import io.throng.model.internal.settings.SetupException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.ClassUtils;
import picocli.CommandLine.Model.OptionSpec;

/** Reads a TOML file of settings. All of it is checked, whichever command is to use it. */
public final class SettingsFile {
    /** What {@code --checkpoint} takes in place of a file. It is a word, so it is never made relative to a folder. */
    public static final Path OFF = Path.of("off");

    private static final int MAX_BYTES = 256 * 1024;

    private SettingsFile() {}

    static List<Given> read(Path file, Catalogue catalogue) {
        List<Given> found = new ArrayList<>();
        new Toml(new LevelText(file.toString(), text(file))).root().table().forEach((key, node) -> {
            if (node.json().isObject()) {
                throw node.mistake("is a table, but settings are in none; write each as KEY = VALUE at the top level");
            }
            OptionSpec option = catalogue.find(key);
            if (option == null) {
                throw node.mistake("is not a setting; the nearest is " + catalogue.nearest(key));
            }
            List<Node> values = option.isMultiValue() && node.json().isArray() ? node.list() : List.of(node);
            Class<?> type = ClassUtils.primitiveToWrapper(option.auxiliaryTypes()[0]);
            List<String> texts = values.stream()
                    .map(value -> isOff(key, value.json().asText()) ? OFF.toString() : asFlag(value, type, file))
                    .toList();
            found.add(catalogue.read(key, texts, file + ", line " + node.line()));
        });
        return found;
    }

    static boolean isOff(String key, String text) {
        return key.equals("checkpoint") && text.equals(OFF.toString());
    }

    /** Anything may be in quotes. A name has to be, since TOML would make 1.1 of a bare 1.10. */
    private static String asFlag(Node node, Class<?> type, Path file) {
        JsonNode json = node.json();
        if (type == Boolean.class) {
            node.expect(json.isBoolean() || json.asText().matches("true|false"), "true or false");
        } else if (Number.class.isAssignableFrom(type)) {
            node.expect(json.isNumber() || json.isTextual(), "a number");
        } else {
            node.expect(json.isTextual() || (type == Duration.class && json.isNumber()), "text in quotes");
        }
        if (type != Path.class) {
            return json.asText();
        }
        try {
            node.expect(!json.asText().isEmpty(), "a path");
            String path = json.asText().startsWith("~/")
                    ? System.getProperty("user.home") + json.asText().substring(1)
                    : json.asText();
            return file.toAbsolutePath().resolveSibling(path).toString();
        } catch (InvalidPathException e) {
            throw node.mistake("is not a path (" + e.getReason() + ")");
        }
    }

    private static String text(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new SetupException(file + " is far too large to be a file of settings; check the path");
            }
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException e) {
            throw new SetupException(file + " is not UTF-8; save it as that", e);
        } catch (IOException e) {
            throw new SetupException("cannot read the settings in " + file + " (" + e + "); check the path", e);
        }
    }
}
